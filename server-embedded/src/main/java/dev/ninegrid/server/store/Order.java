package dev.ninegrid.server.store;

import org.jspecify.annotations.Nullable;

/**
 * What an operator asks of the running server.
 *
 * @param target null for {@link Kind#WHO}
 */
public record Order(long id, Kind kind, @Nullable Target target, String reason) {
    public enum Kind {
        KICK,
        BAN,
        WHO,
        /** Removes a guest whose name has become an account's. */
        RESERVE
    }
}
