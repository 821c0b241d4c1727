package dev.ninegrid.server.zone.external;

import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * The one way in which a zone asks for a value that does not follow from its own state. A live zone computes the value
 * and records it. A zone that is run again gets the recorded value, or computes one that was never recorded.
 *
 * <p>A key stands for the arguments of a question. Under changed rules, a recorded answer is used only for a question
 * with the same source and key, asked during the same event. A key must not depend on the JVM.
 */
public interface ExternalInputs {
    /** What is asked for. Each names the type of its values. */
    enum Source {
        /** A {@code Route} from the worker pool. */
        SEARCH,
        /** An {@code Optional<Route>}, which is empty if the search was too long or the frame's budget was spent. */
        SHORT_SEARCH,
        /** A {@code Route} that is found on the zone's thread. It depends on whether the path index was ready. */
        DETOUR_SEARCH,
        /** The result of {@code zone.async} work, or a ranking. */
        ASYNC,
        /** A {@code List<WaitingMessage>} from the database. */
        MAIL,
        /** The wall-clock time, as a {@code Long} of milliseconds since 1970. */
        CALENDAR
    }

    /** Returns a value at once. */
    <T> T read(Source source, long key, Supplier<T> compute);

    /** Starts work elsewhere. Its completed future is passed on in an event of its own, on the zone's thread. */
    <T> void request(
            Source source, long key, Supplier<CompletableFuture<T>> start, Consumer<CompletableFuture<T>> then);

    /** Combines a question's arguments into its key. */
    static long keyOf(long... arguments) {
        long key = 0;
        for (long argument : arguments) {
            key = Long.rotateLeft((key + argument) * 0x9E3779B97F4A7C15L, 29);
        }
        return key;
    }
}
