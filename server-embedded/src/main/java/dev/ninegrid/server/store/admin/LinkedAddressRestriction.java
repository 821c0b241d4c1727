package dev.ninegrid.server.store.admin;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Extends the ban or mute of a name to guests and new accounts from the address that the name last played from.
 *
 * @param until when the link lapses, even if the ban or mute goes on
 */
public record LinkedAddressRestriction(ModerationTarget address, Instant until) {
    /** Limited, because providers reassign addresses to other customers. */
    static final Duration LIFETIME = Duration.ofDays(30);

    /** Reads the link from a row of {@code bans} or {@code mutes}. */
    static @Nullable LinkedAddressRestriction in(ResultSet row) throws SQLException {
        String address = row.getString("address");
        return address == null
                ? null
                : new LinkedAddressRestriction(
                        ModerationTarget.decode(address), Instant.ofEpochMilli(row.getLong("address_until_ms")));
    }
}
