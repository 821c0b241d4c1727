package dev.ninegrid.text;

import com.google.errorprone.annotations.FormatMethod;
import dev.ninegrid.Internal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A message for a person: its English text, and the key and arguments from which a window builds the translation.
 *
 * <pre>{@code
 * UserMessage.of("There is no account called '%s'. Check the spelling, or register it.", name)
 * }</pre>
 *
 * <p>As with gettext, the key is the English template. Write it as a string literal in the call, where
 * {@code CatalogueTest} finds it. An argument that is itself a message is translated in turn. Any other argument is
 * shown as it is, so a player's name or words are never translated or read as a template.
 *
 * <p>Messages are equal if their English is, so a program that compares events need not know about keys.
 */
public final class UserMessage {
    /** The key of {@link #gameText}. */
    public static final String GAME_TEXT_KEY = "@game";

    /** The key of a {@link #join} is this, followed by the separator. */
    public static final String JOIN_KEY = "@join";

    public static final UserMessage EMPTY = plain("");

    private final String key;
    private final String english;
    private final List<UserMessage> arguments;

    /** For decoding. Code that makes a new message calls {@link #of}. */
    public UserMessage(String key, String english, List<UserMessage> arguments) {
        this.key = key;
        this.english = english;
        this.arguments = List.copyOf(arguments);
    }

    /** An exception whose message can be translated. */
    @Internal
    public interface Source {
        UserMessage userMessage();
    }

    /** Fills in a {@link MessageTemplate}. Numbers are formatted here, and look the same in every language. */
    @FormatMethod
    public static UserMessage of(String template, @Nullable Object... arguments) {
        if (template.indexOf('%') < 0) {
            return new UserMessage(template, template, List.of());
        }
        var formatted = new ArrayList<UserMessage>();
        MessageTemplate.formatsOf(template)
                .forEach((index, format) -> formatted.add(
                        arguments[index] instanceof UserMessage nested
                                ? nested
                                : plain(String.format(Locale.ROOT, format, arguments[index]))));
        return new UserMessage(template, MessageTemplate.fill(template, englishOf(formatted)), formatted);
    }

    /** Text that has no key. */
    public static UserMessage plain(String text) {
        return new UserMessage("", text, List.of());
    }

    /** Text from a game, such as an action's title, which the game's own {@code translations} may translate. */
    public static UserMessage gameText(String text) {
        return new UserMessage(GAME_TEXT_KEY, text, List.of());
    }

    /** The message of an exception. It is plain text unless the exception is a {@link Source}. */
    public static UserMessage from(Throwable failure) {
        return failure instanceof Source source ? source.userMessage() : plain(String.valueOf(failure.getMessage()));
    }

    /** Joins the parts that are not empty. The separator is a space, a line break, ", " or "; ". */
    public static UserMessage join(String separator, List<UserMessage> parts) {
        List<UserMessage> present =
                parts.stream().filter(part -> !part.isEmpty()).toList();
        return switch (present.size()) {
            case 0 -> EMPTY;
            case 1 -> present.get(0);
            default -> new UserMessage(JOIN_KEY + separator, String.join(separator, englishOf(present)), present);
        };
    }

    /** Joins sentences, leaving out those that are empty. */
    public static UserMessage sentences(UserMessage... sentences) {
        return join(" ", List.of(sentences));
    }

    public static List<String> englishOf(List<UserMessage> messages) {
        return messages.stream().map(UserMessage::english).toList();
    }

    /** Empty for {@linkplain #plain plain} text. */
    public String key() {
        return key;
    }

    public String english() {
        return english;
    }

    public List<UserMessage> arguments() {
        return arguments;
    }

    public boolean isEmpty() {
        return english.isEmpty();
    }

    /** Applies a filter, such as one that removes control characters, to the English text and to every argument. */
    public UserMessage map(UnaryOperator<String> filter) {
        return new UserMessage(
                key,
                filter.apply(english),
                arguments.stream().map(argument -> argument.map(filter)).toList());
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof UserMessage message && english.equals(message.english);
    }

    @Override
    public int hashCode() {
        return english.hashCode();
    }

    @Override
    public String toString() {
        return english;
    }
}
