package dev.ninegrid.server.store.admin;

import org.jspecify.annotations.Nullable;

/**
 * A request from an operator to the running servers.
 *
 * @param target null for the kinds that are only queries
 */
public record AdminOrder(long id, OrderKind kind, @Nullable ModerationTarget target, String reason) {
    public enum OrderKind {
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
