package dev.ninegrid.launcher;

import dev.ninegrid.api.Attribute;
import dev.ninegrid.api.Event;
import dev.ninegrid.api.Game;
import dev.ninegrid.api.Player;
import dev.ninegrid.api.Rules;
import java.util.List;

/** A game for real nodes to load: players start with five coins, hand them on, and hop between two maps. */
public final class Bazaar implements Game {
    static final int COINS = 5;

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
        rules.command("mark", "Sets what is saved.", (player, text) -> player.set(MARK, text));
        rules.command("note", "Sets what is not.", (player, text) -> player.set(UNSAVED, text));
    }

    private static void dieIfDoomed(Player player, String doom) {
        if (player.get(UNSAVED).equals(doom)) {
            Runtime.getRuntime().halt(9);
        }
    }
}
