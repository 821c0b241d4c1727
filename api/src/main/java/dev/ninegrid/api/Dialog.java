package dev.ninegrid.api;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A question to {@linkplain Player#ask ask} a player. It is immutable: each method that adds something returns a new
 * dialog.
 *
 * <pre>{@code
 * player.ask(Dialog.of("smith", "Marta", "What will it be?")
 *         .about(npc)
 *         .option("buy", "A sword")
 *         .option("bye", "Nothing"));
 * }</pre>
 *
 * <p>A dialog holds no code. The answer goes to the {@linkplain Rules#onChoice handler} that it names.
 */
public final class Dialog {
    private static final int MAX_HANDLER_LENGTH = 40;
    private static final int MAX_TITLE_LENGTH = 100;
    private static final int MAX_TEXT_LENGTH = 4_000;
    private static final int MAX_OPTIONS = 50;
    private static final int MAX_ID_LENGTH = 100;
    private static final int MAX_OPTION_LENGTH = 200;
    private static final int MAX_SPRITES = 8;
    private static final int MAX_TYPED_LENGTH = 500;

    private final String handler;
    private final String title;
    private final String text;
    private final List<Option> options;
    private final @Nullable TextField textField;
    private final @Nullable Unit unit;
    private final boolean required;

    /**
     * An answer that a dialog offers.
     *
     * @param sprites the layers of its picture, from the bottom up; empty if it has none
     */
    public record Option(String id, String text, List<String> sprites) {
        public Option {
            requireText(id, "An option's id", 1, MAX_ID_LENGTH);
            requireText(text, "An option's text", 1, MAX_OPTION_LENGTH);
            sprites = List.copyOf(sprites);
            require(sprites.size() <= MAX_SPRITES, "An option's picture may have " + MAX_SPRITES + " sprites.");
        }
    }

    /** A line that the player can type before choosing an option. */
    public record TextField(String label, int maxLength) {
        public TextField {
            requireText(label, "A text field's label", 0, MAX_TITLE_LENGTH);
            require(
                    maxLength >= 1 && maxLength <= MAX_TYPED_LENGTH,
                    "A text field cannot take " + maxLength + " characters. Give 1 to " + MAX_TYPED_LENGTH + ".");
        }
    }

    private Dialog(
            String handler,
            String title,
            String text,
            List<Option> options,
            @Nullable TextField textField,
            @Nullable Unit unit,
            boolean required) {
        this.handler = handler;
        this.title = title;
        this.text = text;
        this.options = options;
        this.textField = textField;
        this.unit = unit;
        this.required = required;
    }

    /**
     * Creates a dialog with no options, which the player can only read and close.
     *
     * @param handler the name given to {@link Rules#onChoice}. A dialog that gets no options needs no such handler
     * @param title 1 to 100 characters, usually the speaker's name
     * @param text up to 4,000 characters. It may have several lines
     */
    public static Dialog of(String handler, String title, String text) {
        requireText(handler, "A dialog's handler name", 1, MAX_HANDLER_LENGTH);
        requireText(title, "A dialog's title", 1, MAX_TITLE_LENGTH);
        requireText(text, "A dialog's text", 0, MAX_TEXT_LENGTH);
        return new Dialog(handler, title, text, List.of(), null, null, false);
    }

    /**
     * Names the speaker. The window shows its portrait, and the dialog closes when the player is no longer near it or
     * it is gone.
     */
    public Dialog about(Unit speaker) {
        Objects.requireNonNull(speaker, "A dialog's unit cannot be null.");
        return new Dialog(handler, title, text, options, textField, speaker, required);
    }

    /**
     * Adds an option. A dialog may have 50.
     *
     * @param id what {@link Choice#option} returns: 1 to 100 characters on one line, and unique in this dialog
     * @param text what the player reads: 1 to 200 characters
     */
    public Dialog option(String id, String text) {
        return with(new Option(id, text, List.of()));
    }

    /**
     * Adds an option with a picture, such as a character to choose.
     *
     * @param sprites up to 8 of the {@code sprites} in {@code game.json}, drawn in this order. Empty names are skipped
     */
    public Dialog option(String id, String text, String... sprites) {
        return with(new Option(
                id,
                text,
                Stream.of(sprites)
                        .filter(sprite -> !Objects.requireNonNull(sprite, "A sprite's name cannot be null.")
                                .isEmpty())
                        .toList()));
    }

    private Dialog with(Option added) {
        require(options.size() < MAX_OPTIONS, "A dialog may have " + MAX_OPTIONS + " options. Split it into pages.");
        require(
                options.stream().noneMatch(other -> other.id().equals(added.id())),
                "The dialog has the option '" + added.id() + "' already. Give each its own id.");
        List<Option> all = Stream.concat(options.stream(), Stream.of(added)).toList();
        return new Dialog(handler, title, text, all, textField, unit, required);
    }

    /**
     * Adds a text field. What the player types comes with the option that they choose, as {@link Choice#text}. Enter
     * in the field chooses the first option.
     *
     * @param label up to 100 characters
     * @param maxLength the most characters that the player may type, from 1 to 500
     */
    public Dialog textField(String label, int maxLength) {
        return new Dialog(handler, title, text, options, new TextField(label, maxLength), unit, required);
    }

    /**
     * Makes it a dialog that the player cannot close or walk away from. If another dialog or a shop opens, it comes
     * back afterwards. It does not stop the player from moving or acting.
     */
    public Dialog required() {
        return new Dialog(handler, title, text, options, textField, unit, true);
    }

    public String handler() {
        return handler;
    }

    public String title() {
        return title;
    }

    public String text() {
        return text;
    }

    public List<Option> options() {
        return options;
    }

    public Optional<TextField> textField() {
        return Optional.ofNullable(textField);
    }

    public Optional<Unit> unit() {
        return Optional.ofNullable(unit);
    }

    public boolean isRequired() {
        return required;
    }

    @Override
    public String toString() {
        return "the dialog '" + handler + "' with the options "
                + options.stream().map(Option::id).toList();
    }

    private static void requireText(String text, String what, int minLength, int maxLength) {
        Objects.requireNonNull(text, what + " cannot be null.");
        require(minLength == 0 || !text.isBlank(), what + " cannot be empty.");
        if (text.length() > maxLength) {
            throw new IllegalArgumentException("%s may have up to %d characters, and this has %d. Shorten it."
                    .formatted(what, maxLength, text.length()));
        }
    }

    private static void require(boolean condition, String otherwise) {
        if (!condition) {
            throw new IllegalArgumentException(otherwise);
        }
    }
}
