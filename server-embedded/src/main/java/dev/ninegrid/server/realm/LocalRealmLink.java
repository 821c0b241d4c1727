package dev.ninegrid.server.realm;

import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.link.Identity;
import dev.ninegrid.server.link.RealmLink;
import dev.ninegrid.server.saving.StoreHealth;
import dev.ninegrid.server.store.Database;
import java.time.InstantSource;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/** Serves a gate's requests to the realm in the gate's own process, through the database. */
public final class LocalRealmLink implements RealmLink {
    private final ModeratorRights moderatorRights;
    private final SessionTracker sessions;

    public LocalRealmLink(Database database, StoreHealth health, Executor queries, InstantSource clock) {
        moderatorRights = new ModeratorRights(database, health, queries, clock);
        sessions = new SessionTracker(database, health, queries, clock);
    }

    @Override
    public void entered(Identity player) {
        sessions.note(player, true);
    }

    @Override
    public void renew(Identity player) {
        sessions.note(player, false);
    }

    @Override
    public CompletableFuture<ResolvedName> authorize(
            Identity moderator, Wire.Moderate request, Map<String, Boolean> online) {
        return moderatorRights.authorize(moderator, request, online);
    }

    @Override
    public CompletableFuture<Void> requireDebugger(Identity player) {
        return moderatorRights.requireDebugger(player);
    }
}
