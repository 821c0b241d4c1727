package dev.ninegrid.server.store.social;

import com.google.protobuf.InvalidProtocolBufferException;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.store.sql.DatabaseFault;
import dev.ninegrid.server.store.sql.SqlRunner;
import dev.ninegrid.server.store.sql.StoreException;
import dev.ninegrid.text.UntrustedText;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.util.Base64;
import java.util.List;
import java.util.Optional;

/** The whispers that wait for offline accounts, in the table {@code letters}. */
public final class OfflineWhisperTable {
    private static final int MAX_FOR_ONE_ACCOUNT = 200;

    /** Keeps a single sender from using up another player's quota. */
    private static final int MAX_FROM_ONE_SENDER = 20;

    private final SqlRunner sql;

    public record OfflineWhisper(long id, Wire.ChatLine line) {}

    public OfflineWhisperTable(SqlRunner sql) {
        this.sql = sql;
    }

    /** Oldest first. */
    public List<OfflineWhisper> waitingFor(long account) throws StoreException {
        return sql.read(handle -> handle.select(
                        "SELECT id, line FROM letters WHERE account_id = ? ORDER BY place", account)
                .map((row, context) -> new OfflineWhisper(row.getLong("id"), decode(row.getString("line"))))
                .list());
    }

    /**
     * Stores a whisper. Empty if too many are waiting already, the account is gone, or the id is taken.
     *
     * @param wantedId 0 to generate an id
     */
    public Optional<OfflineWhisper> add(long account, Wire.ChatLine line, long wantedId) throws StoreException {
        long id = wantedId != 0 ? wantedId : sql.newId();
        int added = sql.write(handle -> handle.createUpdate("""
        INSERT INTO letters (id, account_id, place, sender_key, line)
        SELECT :id, id, (SELECT coalesce(max(place), 0) + 1 FROM letters WHERE account_id = :account), :sender, :line
        FROM accounts WHERE id = :account
            AND (SELECT count(*) FROM letters WHERE account_id = :account) < :most
            AND (SELECT count(*) FROM letters WHERE account_id = :account AND sender_key = :sender) < :mostFromOne
                        ON CONFLICT DO NOTHING
        """)
                .bind("id", id)
                .bind("account", account)
                .bind(
                        "sender",
                        UntrustedText.nameKey(line.getFrom().getName()) + "@"
                                + line.getFrom().getServer())
                .bind("line", Base64.getEncoder().encodeToString(line.toByteArray()))
                .bind("most", MAX_FOR_ONE_ACCOUNT)
                .bind("mostFromOne", MAX_FROM_ONE_SENDER)
                .execute());
        return added == 1 ? Optional.of(new OfflineWhisper(id, line)) : Optional.empty();
    }

    /** False if it was gone already. */
    public boolean remove(long id) throws StoreException {
        return sql.write(handle -> handle.execute("DELETE FROM letters WHERE id = ?", id) == 1);
    }

    private static Wire.ChatLine decode(String stored) throws SQLException {
        try {
            return Wire.ChatLine.parseFrom(Base64.getDecoder().decode(stored));
        } catch (InvalidProtocolBufferException | IllegalArgumentException unreadable) {
            throw new SQLDataException("a waiting whisper cannot be read", DatabaseFault.DAMAGED_STATE, unreadable);
        }
    }
}
