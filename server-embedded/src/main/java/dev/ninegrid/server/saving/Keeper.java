package dev.ninegrid.server.saving;

import dev.ninegrid.server.store.Claim;
import dev.ninegrid.server.store.Save;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** Where players are kept from one login to the next. No method blocks. */
public interface Keeper {
    /** Raises the player's epoch. The future is empty if the account is gone, and fails if the database does. */
    CompletableFuture<Optional<Claim>> claim(long account);

    /**
     * One player's state.
     *
     * @param hasDealt whether they may have given to or taken from another since their last save
     * @param onSuperseded runs, on any thread, if the epoch turns out to be no longer the player's
     */
    record Kept(Save save, boolean hasDealt, Runnable onSuperseded) {}

    /** They are written in one transaction. */
    void keep(List<Kept> together);

    /** Starts writing what is kept, unless that is in line already. */
    void flushSoon();

    /** What each account has under one key of its data, by the account's name, as of all that has been kept so far. */
    CompletableFuture<Map<String, String>> valuesOf(String key);
}
