package dev.ninegrid.server.link;

import dev.ninegrid.protocol.wire.Wire;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** A gate's requests to the realm. No method blocks. */
public interface RealmLink {
    Duration RENEWAL_PERIOD = Duration.ofHours(1);

    /**
     * Whom a moderator's request was resolved to.
     *
     * @param known whether anyone of that name is online, has an account or has played lately. For an unmute, a mute on
     *     the name counts too
     */
    record ResolvedName(String name, boolean known) {}

    /**
     * Fails unless the player has the right. A ban or a mute has been stored when it completes.
     *
     * @param online for the request's name and each of its beginnings that ends with a word, longest first, whether a
     *     player of that name is online
     */
    CompletableFuture<ResolvedName> authorize(Identity moderator, Wire.Moderate request, Map<String, Boolean> online);

    /** The player has entered the world, which ends their account's previous session. */
    void entered(Identity player);

    /** Keeps a connected player's session from expiring. Call it every {@link #RENEWAL_PERIOD}. */
    void renew(Identity player);

    /** Fails unless the player has the debug role. */
    CompletableFuture<Void> requireDebugger(Identity player);
}
