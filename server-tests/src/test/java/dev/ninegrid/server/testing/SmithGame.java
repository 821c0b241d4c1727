package dev.ninegrid.server.testing;

import dev.ninegrid.api.Dialog;
import dev.ninegrid.api.Game;
import dev.ninegrid.api.Player;
import dev.ninegrid.api.Refusal;
import dev.ninegrid.api.Rules;
import dev.ninegrid.api.Unit;

/** Rules for the {@link TwoMapGame}, with a smith who gives a key for each {@code take} that is chosen. */
public final class SmithGame implements Game {
    public static final Dialog OFFER = Dialog.of("smith", "Marta", "What will it be?")
            .option("take", "A key")
            .option("more", "Tell me more")
            .option("haggle", "Two keys");

    /** Spawns the smith beside the player, and lets her ask. */
    public static Unit meet(Player player) {
        Unit smith = player.zone().spawn("rat", player.position().plus(0, 1));
        player.ask(OFFER.about(smith));
        return smith;
    }

    @Override
    public void define(Rules rules) {
        rules.onChoice("smith", choice -> {
            Player player = choice.player();
            switch (choice.option()) {
                case "take" -> player.give("key", 1);
                case "more" -> player.ask(OFFER.about(choice.unit()));
                case "haggle" -> {
                    player.give("key", 2);
                    player.ask(Dialog.of("sign", "Marta", "Done."));
                    throw new Refusal("Not on your life.");
                }
                case "break" -> {
                    player.give("key", 100);
                    throw new IllegalStateException("A fault in the rules");
                }
                default -> player.tell(choice.option() + ":" + choice.text());
            }
        });
    }
}
