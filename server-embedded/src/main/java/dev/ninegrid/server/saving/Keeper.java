package dev.ninegrid.server.saving;

import dev.ninegrid.server.store.Claim;
import dev.ninegrid.server.store.Messages;
import dev.ninegrid.server.store.ReturnedMessage;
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

        /** A message has been committed. If its recipient has no account, it waits for its zone to settle it. */
        void sent(Envelope message, boolean hasAccount);
    }

    /**
     * A message and its recipient's name.
     *
     * @param id tells it from its zone's others
     */
    record Envelope(long id, String game, String recipient, Mail mail) {
        /** As it is kept for its zone if the recipient has no account. Null for a change, which only an absent guest can miss. */
        public @Nullable ReturnedMessage returnedTo(long zoneId) {
            return mail.kind() == Mail.Kind.MESSAGE
                    ? new ReturnedMessage(zoneId, id, TextList.join(recipient, mail.name(), mail.value()))
                    : null;
        }

        /** Empty if it is damaged. */
        public static Optional<Envelope> of(ReturnedMessage returned, String game) {
            try {
                List<String> fields = TextList.split(returned.body());
                return Optional.of(new Envelope(
                        returned.id(), game, fields.get(0), new Mail(Mail.Kind.MESSAGE, fields.get(1), fields.get(2))));
            } catch (RuntimeException damaged) {
                return Optional.empty();
            }
        }
    }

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
