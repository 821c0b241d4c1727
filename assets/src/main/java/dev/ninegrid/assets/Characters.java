package dev.ninegrid.assets;

import dev.ninegrid.api.Attribute;
import dev.ninegrid.api.Dialog;
import dev.ninegrid.api.Event;
import dev.ninegrid.api.Game;
import dev.ninegrid.api.Player;
import dev.ninegrid.api.Rules;
import java.util.List;

/** Greets a new player, who chooses a character. One who ignores the question can play all the same. */
final class Characters implements Game {
    /** The lowest layer of a player's or a villager's sprite. While it is empty, the client draws a stock character. */
    static final Attribute<String> BODY =
            Attribute.text("body", "").visibleToAll().saved();

    private static final Attribute<Boolean> CHOSEN = Attribute.flag("chosen").saved();
    private static final List<String> NAMES = List.of("Ash", "Briar", "Clover", "Hazel", "Flint", "Wren");
    private static final String WELCOME = """
            Click to walk, and follow the arrow to your goal.
            Click a villager to talk, or a creature to fight.
            Choose your character. Type /character to change it later.""";

    @Override
    public void define(Rules rules) {
        rules.declare(BODY, CHOSEN);
        rules.on(Event.PlayerJoined.class, joined -> {
            if (joined.fromMap().isEmpty() && !joined.player().get(CHOSEN)) {
                ask(joined.player(), "Welcome to Gem Hunt", WELCOME);
            }
        });
        rules.command(
                "character",
                "changes your character.",
                (player, typed) -> ask(player, "Your character", "Choose how you look."));
        rules.onChoice("character", choice -> {
            choice.player().set(BODY, choice.option());
            choice.player().set(CHOSEN, true);
            choice.player().show("equip");
        });
    }

    /** Equipment is drawn over a body, so a player who has not chosen one gets the first. */
    static void ensureBody(Player player) {
        if (player.get(BODY).isEmpty()) {
            player.set(BODY, "body_1");
        }
    }

    private static void ask(Player player, String title, String text) {
        Dialog dialog = Dialog.of("character", title, text);
        for (int index = 0; index < NAMES.size(); index++) {
            String sprite = "body_" + (index + 1);
            dialog = dialog.option(sprite, NAMES.get(index), sprite);
        }
        player.ask(dialog);
    }
}
