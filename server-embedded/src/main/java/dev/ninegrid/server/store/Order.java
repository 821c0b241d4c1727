package dev.ninegrid.server.store;

import org.jspecify.annotations.Nullable;

/**
 * What an operator asks of the running server.
 *
 * @param target null for the kinds that only ask
 */
public record Order(long id, Kind kind, @Nullable Target target, String reason) {
    public enum Kind {
        KICK,
        BAN,
        WHO,
        CLUSTER,
        /** Each node of a cluster answers with its address. */
        ROLL_CALL,
        /** Removes a guest whose name has become an account's. */
        RESERVE
    }
}
