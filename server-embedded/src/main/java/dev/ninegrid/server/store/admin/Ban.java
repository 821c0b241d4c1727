package dev.ninegrid.server.store.admin;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A ban on a name or an address.
 *
 * @param until null if it is permanent
 * @param link null unless the ban is on a name whose last address is known
 */
public record Ban(
        ModerationTarget target,
        String reason,
        @Nullable Instant until,
        @Nullable LinkedAddressRestriction link) {
    public Ban(ModerationTarget target, String reason, @Nullable Instant until) {
        this(target, reason, until, null);
    }
}
