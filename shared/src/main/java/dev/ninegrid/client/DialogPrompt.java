package dev.ninegrid.client;

import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * A dialog that the game has opened, which {@link GameClient#choose} answers.
 *
 * @param text it may have several lines
 * @param options empty if the dialog can only be dismissed
 */
public record DialogPrompt(
        long serial,
        OptionalInt unit,
        boolean isRequired,
        String title,
        String text,
        List<Answer> options,
        Optional<Field> textField)
        implements Interaction {

    public DialogPrompt {
        options = List.copyOf(options);
    }

    /**
     * One of the options.
     *
     * @param sprites the layers of its picture, from the bottom up; empty if it has none
     */
    public record Answer(String id, String text, List<String> sprites) {
        public Answer {
            sprites = List.copyOf(sprites);
        }
    }

    /** A text field, whose content is sent with the chosen option. */
    public record Field(String label, int maxLength) {}
}
