package dev.ninegrid.fx.desk;

import static dev.ninegrid.fx.language.Phrases.relayed;

import java.util.concurrent.CompletionException;

/** What to tell the player of a future that has failed. */
public final class Failures {
    private Failures() {}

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
