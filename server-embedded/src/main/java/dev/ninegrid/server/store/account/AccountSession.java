package dev.ninegrid.server.store.account;

import java.time.Duration;
import java.time.Instant;

/**
 * A login session, which lets a client reconnect to an account without its password.
 *
 * @param hash a digest of the secret that the client holds
 */
public record AccountSession(String hash, Instant expires) {
    /** Counted from the last time that a gate reported the client as connected. */
    public static final Duration LIFETIME = Duration.ofHours(24);

    public static AccountSession usedAt(String hash, Instant now) {
        return new AccountSession(hash, now.plus(LIFETIME));
    }
}
