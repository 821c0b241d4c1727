package dev.ninegrid.server.store.world;

import dev.ninegrid.server.store.sql.SqlRunner;
import dev.ninegrid.server.store.sql.StoreException;
import dev.ninegrid.text.UntrustedText;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.PreparedBatch;
import org.jspecify.annotations.Nullable;

/**
 * The game messages that wait for accounts. The sender's transaction inserts a message, and the transaction that saves
 * the recipient after delivery deletes it. Each account's messages are numbered in commit order.
 */
public final class MailTable {
    private final SqlRunner sql;

    /** A message that has not been delivered yet. */
    public record WaitingMessage(long number, String body) {}

    public MailTable(SqlRunner sql) {
        this.sql = sql;
    }

    /** Up to {@code limit} of an account's messages whose numbers are above {@code number}, in order. */
    public List<WaitingMessage> after(long accountId, String game, long number, int limit) throws StoreException {
        return sql.read(handle -> handle.select(
                        "SELECT number, body FROM messages WHERE account_id = ? AND game = ? AND number > ? ORDER BY number LIMIT ?",
                        accountId,
                        game,
                        number,
                        limit)
                .map((row, context) -> new WaitingMessage(row.getLong("number"), row.getString("body")))
                .list());
    }

    /** Inserts the messages that this outbox has not posted before. Returns those whose recipient has no account. */
    static List<OutgoingMail> post(Handle handle, long outbox, List<OutgoingMail> messages) {
        if (messages.isEmpty()) {
            return List.of();
        }
        handle.execute("INSERT INTO outboxes (id, last_number) VALUES (?, 0) ON CONFLICT DO NOTHING", outbox);
        long posted = handle.select(
                        "UPDATE outboxes SET last_number = last_number WHERE id = ? RETURNING last_number", outbox)
                .mapTo(Long.class)
                .one();
        var undeliverable = new ArrayList<OutgoingMail>();
        var accounts = new HashMap<String, Optional<Long>>();
        // Sorted, so that two servers lock mailboxes in the same order.
        var byAccount = new TreeMap<Long, List<OutgoingMail>>();
        for (OutgoingMail message : messages.stream()
                .sorted(Comparator.comparingLong(OutgoingMail::number))
                .toList()) {
            Optional<Long> account = accounts.computeIfAbsent(
                    UntrustedText.nameKey(message.recipient()),
                    key -> handle.select("SELECT id FROM accounts WHERE name_key = ?", key)
                            .mapTo(Long.class)
                            .findOne());
            if (account.isEmpty()) {
                undeliverable.add(message);
                if (message.number() > posted) {
                    keepForSender(handle, message.ifNoAccount());
                }
            } else if (message.number() > posted) {
                byAccount
                        .computeIfAbsent(account.get(), first -> new ArrayList<>())
                        .add(message);
            }
        }
        byAccount.forEach((account, own) -> append(handle, account, own));
        handle.execute(
                "UPDATE outboxes SET last_number = ? WHERE id = ?",
                messages.stream().mapToLong(OutgoingMail::number).reduce(posted, Math::max),
                outbox);
        return undeliverable;
    }

    /** Stores an undeliverable message for the zone that sent it, unless the same commit has deleted that zone. */
    private static void keepForSender(Handle handle, @Nullable ReturnedMail message) {
        if (message != null) {
            handle.execute(
                    "INSERT INTO returned_messages (zone_id, id, body) SELECT id, ?, ? FROM zones WHERE id = ?",
                    message.id(),
                    message.body(),
                    message.zoneId());
        }
    }

    static List<ReturnedMail> returnedTo(Handle handle, long zoneId) {
        return handle.select("SELECT id, body FROM returned_messages WHERE zone_id = ? ORDER BY id", zoneId)
                .map((row, context) -> new ReturnedMail(zoneId, row.getLong("id"), row.getString("body")))
                .list();
    }

    private static void append(Handle handle, long account, List<OutgoingMail> messages) {
        long last =
                handle.select("""
                INSERT INTO mailboxes (account_id, last_number) VALUES (?, ?)
                ON CONFLICT (account_id) DO UPDATE SET last_number = mailboxes.last_number + excluded.last_number
                RETURNING last_number
                """, account, messages.size()).mapTo(Long.class).one();
        PreparedBatch batch =
                handle.prepareBatch("INSERT INTO messages (account_id, game, number, body) VALUES (?, ?, ?, ?)");
        long number = last - messages.size();
        for (OutgoingMail message : messages) {
            batch.add(account, message.game(), ++number, message.body());
        }
        batch.execute();
    }

    static void deleteRead(Handle handle, PlayerSave save) {
        PlayerSave.ReadMail read = save.readMail();
        if (read != null) {
            handle.execute(
                    "DELETE FROM messages WHERE account_id = ? AND game = ? AND number <= ?",
                    save.accountId(),
                    read.game(),
                    read.number());
        }
    }

    /** Call when the outbox will post nothing more. */
    public void closeOutbox(long outbox) throws StoreException {
        sql.write(handle -> handle.execute("DELETE FROM outboxes WHERE id = ?", outbox));
    }
}
