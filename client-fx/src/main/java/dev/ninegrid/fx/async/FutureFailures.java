package dev.ninegrid.fx.async;

import static dev.ninegrid.fx.language.UiText.tr;

import dev.ninegrid.text.UserMessage;
import java.util.concurrent.CompletionException;

/** Turns the failure of a future into a message for the player. */
public final class FutureFailures {
    private FutureFailures() {}

    /** A dependent future wraps the failure of the one before it. */
    public static Throwable causeOf(Throwable failure) {
        return failure instanceof CompletionException && failure.getCause() != null ? failure.getCause() : failure;
    }

    /** The message in English, for a caller that translates it with the game's translations. */
    public static UserMessage messageOf(Throwable failure) {
        return UserMessage.from(causeOf(failure));
    }

    /** The message in the player's language. */
    public static String reasonOf(Throwable failure) {
        return tr(messageOf(failure));
    }
}
