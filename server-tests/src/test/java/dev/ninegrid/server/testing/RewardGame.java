package dev.ninegrid.server.testing;

import dev.ninegrid.api.Attribute;
import dev.ninegrid.api.Event;
import dev.ninegrid.api.Game;
import dev.ninegrid.api.Point;
import dev.ninegrid.api.Refusal;
import dev.ninegrid.api.Rules;
import dev.ninegrid.api.Unit;
import dev.ninegrid.server.game.LoadedGame;
import java.nio.file.Path;
import java.time.Duration;

/** The {@link MarketGame} with a rat and a second chest on the map, and commands that change values in many ways. */
public final class RewardGame implements Game {
    public static final Attribute<Integer> BEATS = Attribute.integer("beats", 0);
    public static final Attribute<Integer> RECORD =
            Attribute.integer("record", 0).saved();

    /** The file and line at which {@code /pay} last changed a value. */
    public String paidAt = "";

    public LoadedGame loadIn(Path folder) {
        MarketGame.writeIn(folder, MarketGame.DATA.replace("\"sack\": {}", "\"sack\": {}, \"rat\": {}"));
        TwoMapGame.write(
                folder.resolve("maps/east.tmx"),
                TwoMapGame.mapWith(TwoMapGame.unit(50, "rat", 7, 8), TwoMapGame.unit(51, "chest", 3, 8)));
        return TwoMapGame.load(folder, null, this);
    }

    private int notingTheLine(int amount) {
        paidAt = "RewardGame.java:" + new Throwable().getStackTrace()[1].getLineNumber();
        return amount;
    }

    @Override
    public void define(Rules rules) {
        new MarketGame().define(rules);
        rules.declare(BEATS, RECORD);
        rules.on(Event.ZoneStarted.class, started -> {
            started.zone().set(RECORD, 1);
            started.zone().startTimer("beat", Duration.ZERO);
        });
        rules.onZoneTimer("beat", zone -> {
            zone.add(BEATS, 1);
            zone.startTimer("beat", Duration.ZERO);
        });
        rules.onZoneTimer("never", zone -> zone.set(RECORD, -1));
        rules.command("pay", "Pays gold, and may then refuse.", (player, then) -> {
            player.add(MarketGame.GOLD, notingTheLine(5));
            if (then.equals("refuse")) {
                player.zone().spawn("rat", new Point(2, 2));
                throw new Refusal("No.");
            }
        });
        rules.command("record", "Sets a saved value, and a timer.", (player, unused) -> {
            player.zone().set(RECORD, 9);
            player.zone().startTimer("never", Duration.ofSeconds(3));
        });
        rules.command("hop", "Teleports.", (player, unused) -> player.teleport(new Point(2, 3)));
        rules.command(
                "kill",
                "Removes a rat.",
                (player, unused) -> MarketGame.unitOf(player.zone(), "rat").respawnAfter(Duration.ofSeconds(2)));
        rules.command("swarm", "Spawns many rats.", (player, unused) -> {
            for (int count = 0; count < 6_000; count++) {
                player.zone().spawn("sack", new Point(35, 35)).remove();
            }
        });
        rules.on(Event.UnitRemoved.class, removed -> {
            Unit unit = removed.unit();
            if (unit.kind().equals("rat")) {
                removed.zone().players().forEach(player -> player.give("sword", 1));
            }
        });
    }
}
