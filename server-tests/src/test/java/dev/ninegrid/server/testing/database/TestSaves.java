package dev.ninegrid.server.testing.database;

import dev.ninegrid.server.store.Database;
import dev.ninegrid.server.store.sql.StoreException;
import dev.ninegrid.server.store.world.ClaimAttempt;
import dev.ninegrid.server.store.world.PlayerClaim;
import dev.ninegrid.server.store.world.PlayerSave;
import dev.ninegrid.server.store.world.SavedPlayer;
import dev.ninegrid.server.store.world.WorldCommit;
import java.util.List;
import java.util.Optional;

/** Claims and saves single players, as one server. */
public final class TestSaves {
    public static final long SERVER = 2;
    public static final long OUTBOX = 3;

    private TestSaves() {}

    public static Optional<PlayerClaim> claim(Database database, long account) throws StoreException {
        return database.saves().claim(account, SERVER, true) instanceof ClaimAttempt.Granted<PlayerClaim> granted
                ? Optional.of(granted.claim())
                : Optional.empty();
    }

    /** A save on which no other write depends. */
    public static PlayerSave of(long account, long fencingToken, SavedPlayer player) {
        return new PlayerSave(account, fencingToken, player, false, false, null);
    }

    /** Returns those that were not written. */
    public static List<PlayerSave> write(Database database, List<PlayerSave> saves) throws StoreException {
        return database.commits()
                .write(List.of(new WorldCommit(saves, List.of(), List.of())), SERVER, OUTBOX)
                .superseded();
    }
}
