package dev.ninegrid.launcher.testing;

import dev.ninegrid.api.Dialog;
import dev.ninegrid.api.Event;
import dev.ninegrid.api.Game;
import dev.ninegrid.api.Refusal;
import dev.ninegrid.api.Rules;

/** Asks each player who joins, and repeats each answer in the chat. {@code /talk} asks again. */
public final class DialogRules implements Game {
    private static final Dialog OFFER = Dialog.of("smith", "Marta", "What will it be?")
            .option("haggle", "A discount")
            .option("name", "Name my sword")
            .option("bye", "Nothing");

    @Override
    public void define(Rules rules) {
        rules.on(Event.PlayerJoined.class, joined -> joined.player().ask(OFFER));
        rules.command("talk", "Talks.", (player, text) -> player.ask(OFFER));
        rules.onChoice("smith", choice -> {
            switch (choice.option()) {
                case "haggle" -> throw new Refusal("Not on your life.");
                case "name" ->
                    choice.player()
                            .ask(Dialog.of("smith", "Engraving", "")
                                    .textField("Name", 8)
                                    .option("engrave", "Engrave"));
                default -> choice.player().tell("Chose " + choice.option() + " '" + choice.text() + "'");
            }
        });
    }
}
