package dev.ninegrid.server.realm;

import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.link.Identity;
import dev.ninegrid.server.link.RealmLink;
import dev.ninegrid.server.saving.StoreHealth;
import dev.ninegrid.server.store.Database;
import java.time.InstantSource;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/** Serves a gate's requests to the realm in the gate's own process, through the database. */
public final class LocalRealmLink implements RealmLink {
    private final Moderators moderators;

    public LocalRealmLink(Database database, StoreHealth health, Executor clerks, InstantSource clock) {
        moderators = new Moderators(database, health, clerks, clock);
    }

    @Override
    public CompletableFuture<Void> authorize(Identity moderator, Wire.Moderate request) {
        return moderators.authorize(moderator, request);
    }

    @Override
    public CompletableFuture<Void> requireDebugger(Identity player) {
        return moderators.requireDebugger(player);
    }
}
