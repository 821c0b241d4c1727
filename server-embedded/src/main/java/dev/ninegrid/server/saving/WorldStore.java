package dev.ninegrid.server.saving;

import dev.ninegrid.server.store.world.MailTable;
import dev.ninegrid.server.store.world.PlayerClaim;
import dev.ninegrid.server.store.world.PlayerSave;
import dev.ninegrid.server.store.world.ReturnedMessage;
import dev.ninegrid.server.store.world.ServerTable;
import dev.ninegrid.server.store.world.ZoneAddress;
import dev.ninegrid.server.store.world.ZoneClaim;
import dev.ninegrid.server.store.world.ZoneSave;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Where players, zones and messages are kept. No method blocks, and a future fails if the database does. */
public interface WorldStore {
    /** Raises the player's epoch, once any other server that has them has let them go. Empty if the account is gone. */
    CompletableFuture<Optional<PlayerClaim>> claim(long account);

    /** Raises the epoch of a zone that no other running server has. */
    CompletableFuture<ZoneClaim> claim(ZoneAddress zone);

    /** Hears what becomes of a zone's changes, on any thread. */
    interface CommitListener {
        /** Nothing of them is written, nor will anything later be, since a part has been claimed elsewhere. */
        void refused();

        /** The player has been claimed elsewhere or deleted, and the rest is written. */
        void superseded(long account);

        /** A message has been committed. If its recipient has no account, it waits for its zone to settle it. */
        void sent(AddressedMail message, boolean hasAccount);
    }

    /**
     * A message and its recipient's name.
     *
     * @param id tells it from its zone's others
     */
    record AddressedMail(long id, String game, String recipient, PlayerMail mail) {
        /** As it is kept for its zone if the recipient has no account. Null for a change, which only an absent guest can miss. */
        public @Nullable ReturnedMessage returnedTo(long zoneId) {
            return mail.kind() == PlayerMail.MailKind.MESSAGE
                    ? new ReturnedMessage(zoneId, id, JsonTextList.join(recipient, mail.name(), mail.value()))
                    : null;
        }

        /** Empty if it is damaged. */
        public static Optional<AddressedMail> of(ReturnedMessage returned, String game) {
            try {
                List<String> fields = JsonTextList.split(returned.body());
                return Optional.of(new AddressedMail(
                        returned.id(),
                        game,
                        fields.get(0),
                        new PlayerMail(PlayerMail.MailKind.MESSAGE, fields.get(1), fields.get(2))));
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
    record ChangeSet(List<PlayerSave> players, @Nullable ZoneSave zone, List<AddressedMail> messages) {}

    /** Writes them soon, together or not at all, and never before earlier ones that they may depend on. */
    void commit(ChangeSet changes, CommitListener listener);

    /** The first of an account's messages that come after a number. */
    CompletableFuture<List<MailTable.WaitingMessage>> readMail(long account, String game, long after, int most);

    /** Call once a second, for other servers that share the database. */
    CompletableFuture<ServerTable.ServerRequests> poll(String game);

    /** What each account has under one key of its data, by the account's name, as of all that has been kept so far. */
    CompletableFuture<Map<String, String>> valuesOf(String key);
}
