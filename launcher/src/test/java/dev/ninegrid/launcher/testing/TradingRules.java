package dev.ninegrid.launcher.testing;

import dev.ninegrid.api.Attribute;
import dev.ninegrid.api.Event;
import dev.ninegrid.api.Game;
import dev.ninegrid.api.Player;
import dev.ninegrid.api.Point;
import dev.ninegrid.api.Rules;
import dev.ninegrid.api.Unit;
import java.util.List;

/**
 * A game for real server processes: players start with five coins, pay each other, and hop between two maps. Each map
 * has a chest of gems, which they take, put back and send.
 */
public final class TradingRules implements Game {
    public static final int COINS = 5;
    public static final int GEMS_PER_CHEST = 50;

    private static final Attribute<Boolean> BORN = Attribute.flag("born").saved();
    private static final Attribute<Integer> FRAMES =
            Attribute.integer("frames", 0).saved();
    private static final Attribute<String> MARK =
            Attribute.text("mark", "").visibleToOwner().saved();
    private static final Attribute<String> UNSAVED =
            Attribute.text("unsaved", "").visibleToOwner();

    @Override
    public void define(Rules rules) {
        rules.declare(BORN, FRAMES, MARK, UNSAVED);
        rules.on(
                Event.ZoneStarted.class,
                started -> started.zone().spawn("chest", new Point(3, 3)).give("gem", GEMS_PER_CHEST));
        rules.on(Event.Message.class, message -> message.player().give("gem", 1));
        rules.on(Event.PlayerJoined.class, joined -> {
            Player player = joined.player();
            dieIfDoomed(player, "die on arriving");
            if (!player.get(BORN)) {
                player.set(BORN, true);
                player.give("coin", COINS);
            }
        });
        rules.on(Event.PlayerLeft.class, left -> dieIfDoomed(left.player(), "die on leaving"));
        // So that every zone always has something to save.
        rules.on(Event.Frame.class, frame -> frame.zone().players().forEach(player -> player.add(FRAMES, 1)));
        rules.command("pay", "Hands a coin on.", (payer, none) -> {
            List<Player> here = payer.zone().players();
            if (payer.take("coin", 1)) {
                here.get(payer.zone().random().nextInt(here.size())).give("coin", 1);
            }
        });
        rules.command(
                "hop",
                "Goes to the other map.",
                (player, none) -> player.moveTo(player.zone().map().equals("east") ? "west" : "east"));
        rules.command("loot", "Takes a gem from the chest.", (player, none) -> moveGem(chestBeside(player), player));
        rules.command("store", "Puts a gem in the chest.", (player, none) -> moveGem(player, chestBeside(player)));
        rules.command("send", "Sends a gem to an account.", (player, name) -> {
            if (player.take("gem", 1)) {
                player.zone().send(name, "gem", "");
            }
        });
        rules.command("mark", "Sets what is saved.", (player, text) -> player.set(MARK, text));
        rules.command("note", "Sets what is not.", (player, text) -> player.set(UNSAVED, text));
    }

    private static Unit chestBeside(Player player) {
        return player.zone().units().stream()
                .filter(unit -> unit.kind().equals("chest"))
                .findAny()
                .orElseThrow();
    }

    private static void moveGem(Unit from, Unit to) {
        if (from.take("gem", 1)) {
            to.give("gem", 1);
        }
    }

    private static void dieIfDoomed(Player player, String doom) {
        if (player.get(UNSAVED).equals(doom)) {
            Runtime.getRuntime().halt(9);
        }
    }
}
