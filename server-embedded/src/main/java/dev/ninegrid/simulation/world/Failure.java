package dev.ninegrid.simulation.world;

import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/**
 * A check that the simulated world has failed.
 *
 * @param signature equal for two failures that show the same bug. It holds no player's name, id, amount or frame, so it
 *     survives the removal of steps
 * @param frame of the world, which counts on through restarts
 * @param zone the id of the zone in which it happened; 0 for none
 */
public record Failure(
        Kind kind,
        String signature,
        String message,
        long frame,
        int zone,
        @Nullable Throwable cause) {
    /** Which check has failed. */
    public enum Kind {
        /** A handler has thrown, or misused the API. */
        HANDLER,
        /** One of the game's invariants is false. */
        INVARIANT,
        /** A client's replica differs from the zone. */
        DESYNC,
        /** A crash has created or destroyed items. */
        CRASH,
        /** Ninegrid's own code has thrown. */
        ENGINE
    }

    /** Identifies an exception by the class of its root cause and the line that it came from, but not by its text. */
    public static String signatureOf(Throwable fault, Predicate<StackTraceElement> isOwnCode) {
        Throwable root = ExceptionUtils.getRootCause(fault);
        return root.getClass().getSimpleName()
                + Stream.of(root.getStackTrace())
                        .filter(isOwnCode)
                        .findFirst()
                        .map(frame -> " at " + frame.getFileName() + ":" + frame.getLineNumber())
                        .orElse("");
    }
}
