package dev.ninegrid.server.store.admin;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a name or an address out.
 *
 * @param until null for ever
 * @param link null unless it is a name's, and that name's address is known
 */
public record Ban(
        ModerationTarget target,
        String reason,
        @Nullable Instant until,
        @Nullable AddressLink link) {
    public Ban(ModerationTarget target, String reason, @Nullable Instant until) {
        this(target, reason, until, null);
    }
}
