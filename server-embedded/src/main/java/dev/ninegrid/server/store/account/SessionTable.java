package dev.ninegrid.server.store.account;

import dev.ninegrid.server.store.sql.SqlRunner;
import dev.ninegrid.server.store.sql.StoreException;
import java.time.Instant;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** The accounts' sessions. Each account has at most one that has entered the world, and a few that have not yet. */
public final class SessionTable {
    private static final int MAX_IN_LOBBY = 8;

    private final SqlRunner sql;

    public SessionTable(SqlRunner sql) {
        this.sql = sql;
    }

    /**
     * Starts a session, without affecting one that is in the world. Returns false if the account is gone, or its
     * password has changed since it was read.
     */
    public boolean begin(Account account, AccountSession session) throws StoreException {
        return sql.write(handle -> {
            // The write locks the account's row, so that a change of password comes wholly before this or wholly after.
            if (!AccountTable.replacePassword(handle, account, account.passwordHash())) {
                return false;
            }
            handle.createUpdate("""
           DELETE FROM sessions WHERE account_id = :id AND has_entered = 0 AND hash NOT IN (
               SELECT hash FROM sessions WHERE account_id = :id AND has_entered = 0
               ORDER BY expires_ms DESC LIMIT :kept)
           """)
                    .bind("id", account.id())
                    .bind("kept", MAX_IN_LOBBY - 1)
                    .execute();
            insert(handle, account.id(), session, false);
            return true;
        });
    }

    static void insert(Handle handle, long account, AccountSession session, boolean hasEntered) {
        handle.execute(
                "INSERT INTO sessions (account_id, hash, has_entered, expires_ms) VALUES (?, ?, ?, ?)",
                account,
                session.hash(),
                hasEntered ? 1 : 0,
                session.expires().toEpochMilli());
    }

    /** Ends all of the account's sessions but one, which is created if need be. Null keeps none. */
    static void endAllBut(Handle handle, long account, @Nullable AccountSession kept) {
        handle.execute("DELETE FROM sessions WHERE account_id = ?", account);
        if (kept != null) {
            insert(handle, account, kept, true);
        }
    }

    public boolean isValid(long account, String hash, Instant now) throws StoreException {
        return sql.read(handle -> handle.select(
                        "SELECT 1 FROM sessions WHERE account_id = ? AND hash = ? AND (expires_ms IS NULL OR expires_ms > ?)",
                        account,
                        hash,
                        now.toEpochMilli())
                .mapTo(int.class)
                .findOne()
                .isPresent());
    }

    /** Extends the session's expiry. A session that has been ended stays ended. */
    public void renew(long account, AccountSession session) throws StoreException {
        sql.write(handle -> renew(handle, account, session));
    }

    /**
     * Marks the session as the one in the world, and ends the previous one, so that a client that missed the takeover
     * cannot reverse it.
     */
    public void enter(long account, AccountSession session) throws StoreException {
        sql.write(handle -> renew(handle, account, session) ? takeOver(handle, account, session.hash()) : 0);
    }

    private static boolean renew(Handle handle, long account, AccountSession session) {
        return handle.execute(
                        "UPDATE sessions SET expires_ms = ? WHERE account_id = ? AND hash = ?",
                        session.expires().toEpochMilli(),
                        account,
                        session.hash())
                == 1;
    }

    private static int takeOver(Handle handle, long account, String hash) {
        handle.execute("DELETE FROM sessions WHERE account_id = ? AND has_entered = 1 AND hash <> ?", account, hash);
        return handle.execute("UPDATE sessions SET has_entered = 1 WHERE account_id = ? AND hash = ?", account, hash);
    }

    /** Gives an expiry to the sessions from database format 2, which had none. */
    public void startUndated(Instant now) throws StoreException {
        sql.write(handle -> handle.execute(
                "UPDATE sessions SET expires_ms = ? WHERE expires_ms IS NULL",
                now.plus(AccountSession.LIFETIME).toEpochMilli()));
    }
}
