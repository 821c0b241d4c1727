package dev.ninegrid.server.store;

import java.util.List;
import java.util.Optional;

/** Claims and saves single players, as one server. */
public final class TestSaves {
    static final long SERVER = 2;
    static final long OUTBOX = 3;

    private TestSaves() {}

    public static Optional<Claim> claim(Database database, long account) throws StoreException {
        return database.saves().claim(account, SERVER, true) instanceof ClaimAttempt.Granted<Claim> granted
                ? Optional.of(granted.claim())
                : Optional.empty();
    }

    /** One on which nothing depends. */
    static Save of(long account, long epoch, SavedPlayer player) {
        return new Save(account, epoch, player, false, false, null);
    }

    /** Returns those that were not written. */
    static List<Save> write(Database database, List<Save> saves) throws StoreException {
        return database.commits()
                .write(List.of(new Commit(saves, List.of(), List.of())), SERVER, OUTBOX)
                .superseded();
    }
}
