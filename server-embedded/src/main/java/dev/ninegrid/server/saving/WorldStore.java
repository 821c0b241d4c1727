package dev.ninegrid.server.saving;

import dev.ninegrid.server.store.world.MailTable;
import dev.ninegrid.server.store.world.PlayerClaim;
import dev.ninegrid.server.store.world.PlayerSave;
import dev.ninegrid.server.store.world.ReturnedMail;
import dev.ninegrid.server.store.world.ServerTable;
import dev.ninegrid.server.store.world.ZoneAddress;
import dev.ninegrid.server.store.world.ZoneClaim;
import dev.ninegrid.server.store.world.ZoneSave;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Stores players, zones and mail. No method blocks, and a future fails if the database does.
 *
 * <p>A player or a zone must be claimed before it is saved. Each claim raises its fencing token, and a commit is
 * refused if it carries an older one.
 */
public interface WorldStore {
    /**
     * Claims a player, once any other server that holds them has released them. Empty if the account no longer exists.
     */
    CompletableFuture<Optional<PlayerClaim>> claim(long account);

    /** Claims a zone that no other running server holds. */
    CompletableFuture<ZoneClaim> claim(ZoneAddress zone);

    /** Receives the outcome of a zone's commits, on any thread. */
    interface CommitListener {
        /**
         * Part of the commit has been claimed elsewhere. None of it was written, and no later commit of the zone will
         * be.
         */
        void refused();

        /** The player has been claimed elsewhere or deleted. The rest of the commit was written. */
        void superseded(long account);

        /**
         * A message has been committed. If its recipient has no account, it is kept until the sending zone settles it.
         */
        void sent(AddressedMail message, boolean hasAccount);
    }

    /**
     * A piece of mail and its recipient's name.
     *
     * @param id distinguishes it from the other mail of its zone
     */
    record AddressedMail(long id, String game, String recipient, PlayerMail mail) {
        /**
         * The row that is kept for the sending zone if the recipient has no account. Null for a forwarded change, which
         * is not returned: only a guest who has logged out can miss one.
         */
        public @Nullable ReturnedMail returnedTo(long zoneId) {
            return mail.kind() == PlayerMail.MailKind.MESSAGE
                    ? new ReturnedMail(zoneId, id, JsonTextList.join(recipient, mail.name(), mail.value()))
                    : null;
        }

        /** Empty if the row is damaged. */
        public static Optional<AddressedMail> of(ReturnedMail returned, String game) {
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
     * Everything that one zone has changed since its last commit.
     *
     * @param zone null for a map that has no game
     */
    record ChangeSet(List<PlayerSave> players, @Nullable ZoneSave zone, List<AddressedMail> messages) {}

    /** Writes the changes soon, atomically, and never before earlier changes that they may depend on. */
    void commit(ChangeSet changes, CommitListener listener);

    /** An account's oldest messages with numbers above {@code after}, up to {@code most} of them. */
    CompletableFuture<List<MailTable.WaitingMessage>> readMail(long account, String game, long after, int most);

    /** Fetches the requests of other servers that share the database. Call once a second. */
    CompletableFuture<ServerTable.ServerRequests> poll(String game);

    /** Each account's value for one key of its data, by account name. It includes everything committed so far. */
    CompletableFuture<Map<String, String>> valuesOf(String key);
}
