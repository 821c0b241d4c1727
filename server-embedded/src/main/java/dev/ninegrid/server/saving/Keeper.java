package dev.ninegrid.server.saving;

import dev.ninegrid.server.store.Claim;
import dev.ninegrid.server.store.Messages;
import dev.ninegrid.server.store.Save;
import dev.ninegrid.server.store.Servers;
import dev.ninegrid.server.store.ZoneAddress;
import dev.ninegrid.server.store.ZoneClaim;
import dev.ninegrid.server.store.ZoneSave;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Where players, zones and messages are kept. No method blocks, and a future fails if the database does. */
public interface Keeper {
    /** Raises the player's epoch, once any other server that has them has let them go. Empty if the account is gone. */
    CompletableFuture<Optional<Claim>> claim(long account);

    /** Raises the epoch of a zone that no other running server has. */
    CompletableFuture<ZoneClaim> claim(ZoneAddress zone);

    /** Hears what becomes of a zone's changes, on any thread. */
    interface Listener {
        /** Nothing of them is written, nor will anything later be, since a part has been claimed elsewhere. */
        void refused();

        /** The player has been claimed elsewhere or deleted, and the rest is written. */
        void superseded(long account);

        /** A message has been committed. The database keeps it only if its recipient has an account. */
        void sent(Envelope message, boolean hasAccount);
    }

    /** A message and its recipient's name. */
    record Envelope(String game, String recipient, Mail mail) {}

    /**
     * All that one zone has changed since its last such record.
     *
     * @param zone null for a map that has no game
     */
    record Changes(List<Save> players, @Nullable ZoneSave zone, List<Envelope> messages) {}

    /** Writes them soon, together or not at all, and never before earlier ones that they may depend on. */
    void keep(Changes changes, Listener listener);

    /** The first of an account's messages that come after a number. */
    CompletableFuture<List<Messages.Waiting>> mailOf(long account, String game, long after, int most);

    /** Call once a second, for other servers that share the database. */
    CompletableFuture<Servers.Requests> poll(String game);

    /** What each account has under one key of its data, by the account's name, as of all that has been kept so far. */
    CompletableFuture<Map<String, String>> valuesOf(String key);
}
