package dev.ninegrid.fx.async;

import static dev.ninegrid.fx.language.UiText.relayed;

import java.util.concurrent.CompletionException;

/** What to tell the player of a future that has failed. */
public final class FutureFailures {
    private FutureFailures() {}

    /** A dependent future wraps the failure of the one before it. */
    public static Throwable causeOf(Throwable failure) {
        return failure instanceof CompletionException && failure.getCause() != null ? failure.getCause() : failure;
    }

    /** In English, for a caller that translates it with the game's help. */
    public static String messageOf(Throwable failure) {
        return String.valueOf(causeOf(failure).getMessage());
    }

    /** In the player's language. */
    public static String reasonOf(Throwable failure) {
        return relayed(messageOf(failure));
    }
}
