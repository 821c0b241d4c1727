package dev.ninegrid.server.testing;

import dev.ninegrid.api.Attribute;
import dev.ninegrid.api.Event;
import dev.ninegrid.api.Game;
import dev.ninegrid.api.Player;
import dev.ninegrid.api.Point;
import dev.ninegrid.api.Rank;
import dev.ninegrid.api.Refusal;
import dev.ninegrid.api.Rules;
import dev.ninegrid.api.Unit;
import dev.ninegrid.world.Position;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Rules for the {@link TwoMapGame} that keep each kind of state. Players start with five keys, and a poke hands one on. */
public final class KeyTradingRules implements Game {
    public static final int KEYS = 5;
    public static final Position PORTAL = Scenario.at(10, 5);

    private static final Attribute<Boolean> BORN = Attribute.flag("born").saved();
    private static final Attribute<Integer> SECONDS =
            Attribute.integer("seconds", 0).visibleToOwner().saved();
    private static final Attribute<Integer> TRIPS =
            Attribute.integer("trips", 0).visibleToOwner();
    private static final Attribute<Integer> LAPS = Attribute.integer("laps", 0).visibleToAll();
    private static final Attribute<Integer> BELLS = Attribute.integer("bells", 0);

    /** Each event that a move of a zone must not repeat. */
    public final List<String> log = new ArrayList<>();

    @Override
    public void define(Rules rules) {
        rules.declare(BORN, SECONDS, TRIPS, LAPS, BELLS);
        rules.on(Event.ZoneStarted.class, started -> {
            log.add("started " + started.zone().map());
            started.zone().spawn("rat", new Point(15, 2)).walkTo(new Point(25, 2));
            started.zone().startTimer("bell", Duration.ofMillis(1_400));
        });
        rules.on(Event.UnitArrived.class, arrival -> {
            Unit rat = arrival.unit();
            if (rat.kind().equals("rat")) {
                rat.add(LAPS, 1);
                rat.walkTo(new Point(rat.get(LAPS) % 2 == 0 ? 25 : 15, 2));
            }
        });
        rules.onZoneTimer("bell", zone -> {
            zone.add(BELLS, 1);
            zone.spawn("rat", new Point(3, 3), "Bell " + zone.get(BELLS)).setFrozen(true);
            zone.startTimer("bell", Duration.ofMillis(1_400));
        });
        rules.on(Event.PlayerJoined.class, joined -> {
            Player player = joined.player();
            log.add("joined " + player.name());
            if (!player.get(BORN)) {
                player.set(BORN, true);
                player.give("key", KEYS);
            }
            joined.fromMap().ifPresent(map -> player.add(TRIPS, 1));
            player.startTimer("second", Duration.ofSeconds(1));
        });
        rules.on(Event.PlayerLeft.class, left -> log.add("left " + left.player().name()));
        rules.onTimer("second", player -> {
            player.add(SECONDS, 1);
            player.startTimer("second", Duration.ofSeconds(1));
        });
        rules.action(
                "poke",
                poke -> poke.player().zone().players().stream()
                        .filter(other -> !other.equals(poke.player()))
                        .findFirst()
                        .filter(other -> poke.player().take("key", 1))
                        .ifPresent(other -> other.give("key", 1)));
        rules.action("bite", bite -> bite.target().remove());
        rules.command("members", "Is refused to guests.", (player, typed) -> {
            if (!player.hasAccount()) {
                throw new Refusal("Register first.");
            }
        });
        rules.command("wave", "Waves.", (player, name) -> player.zone().send(name, "wave", player.name()));
        rules.on(Event.Message.class, wave -> wave.player().tell(wave.text() + " waves."));
        rules.command(
                "top",
                "Ranks.",
                (player, none) -> player.zone()
                        .ranking(
                                SECONDS,
                                5,
                                ranks -> player.tell(ranks.stream()
                                        .map(Rank::player)
                                        .toList()
                                        .toString())));
    }
}
