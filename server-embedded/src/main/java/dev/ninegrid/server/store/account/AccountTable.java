package dev.ninegrid.server.store.account;

import dev.ninegrid.protocol.text.ConfusableNames;
import dev.ninegrid.server.store.admin.RecentPlayerTable;
import dev.ninegrid.server.store.sql.NameSkeletonIndex;
import dev.ninegrid.server.store.sql.SqlRunner;
import dev.ninegrid.server.store.sql.StoreException;
import dev.ninegrid.text.UntrustedText;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/**
 * The stored accounts. Each is identified by its {@link UntrustedText#nameKey}, and a new account's name may not look
 * like an existing one's.
 */
public final class AccountTable {
    private static final String WITH_ROLES = """
            SELECT id, name, password_hash, created_ms,
                (SELECT string_agg(role, ',') FROM roles WHERE account_id = id) AS roles
            FROM accounts
            """;

    private final SqlRunner sql;
    private final NameSkeletonIndex skeletons;

    public AccountTable(SqlRunner sql) {
        this.sql = sql;
        skeletons = new NameSkeletonIndex(
                sql, "account", "SELECT name_key, name FROM accounts", ConfusableNames::skeletons);
    }

    public Optional<Account> find(String name) throws StoreException {
        return sql.read(handle -> withKey(handle, UntrustedText.nameKey(name)));
    }

    private static Optional<Account> withKey(Handle handle, String key) {
        return handle.select(WITH_ROLES + "WHERE name_key = ?", key)
                .map((row, context) -> accountIn(row))
                .findOne();
    }

    /** The accounts whose names look like this one. Several can exist if they were created before that was checked. */
    public List<Account> lookingLike(String name) throws StoreException {
        skeletons.complete();
        return sql.read(handle -> skeletons.find(handle, name).stream()
                .flatMap(key -> withKey(handle, key).stream())
                .toList());
    }

    /**
     * Resolves a name that a moderator typed: to the account of that name, or else to the only account whose name looks
     * like it, or else to the name as typed.
     */
    public String resolve(String typed) throws StoreException {
        List<Account> alike = find(typed).isPresent() ? List.of() : lookingLike(typed);
        return alike.size() == 1 ? alike.get(0).name() : typed;
    }

    /** Call before a query of the table {@code skeletons}, outside any transaction. */
    public void completeSkeletons() throws StoreException {
        skeletons.complete();
    }

    public void restored() {
        skeletons.invalidate();
    }

    /** Sorted by name. */
    public List<Account> all() throws StoreException {
        List<Account> accounts = sql.read(handle -> handle.createQuery(WITH_ROLES)
                .map((row, context) -> accountIn(row))
                .list());
        // Sort here, since SQLite and PostgreSQL collate differently.
        var byKey = new TreeMap<String, Account>();
        accounts.forEach(account -> byKey.put(UntrustedText.nameKey(account.name()), account));
        return List.copyOf(byKey.values());
    }

    public Set<Long> idsWith(Role role) throws StoreException {
        return sql.read(handle -> handle.select("SELECT account_id FROM roles WHERE role = ?", role.name())
                .mapTo(Long.class)
                .set());
    }

    /** Empty if the name, or one that looks like it, is taken. */
    public Optional<Account> create(String name, @Nullable String passwordHash, @Nullable AccountSession session)
            throws StoreException {
        return create(sql.newId(), name, passwordHash, session);
    }

    /** Creates an account with a given id, which must be positive. Also empty if the id is taken. */
    public Optional<Account> create(
            long id, String name, @Nullable String passwordHash, @Nullable AccountSession session)
            throws StoreException {
        skeletons.complete();
        return sql.write(handle -> {
            NameSkeletonIndex.lock(handle);
            Optional<Account> created =
                    skeletons.find(handle, name).isEmpty() ? insert(handle, id, name, passwordHash) : Optional.empty();
            if (created.isPresent()) {
                skeletons.add(handle, UntrustedText.nameKey(name), name);
                if (session != null) {
                    SessionTable.insert(handle, id, session, false);
                }
            }
            return created;
        });
    }

    /**
     * Creates the account of the local player, whose program runs the server. It needs no password, and its name may
     * look like another's. Empty if the name is taken.
     */
    public Optional<Account> createLocal(String name) throws StoreException {
        Optional<Account> created = sql.write(handle -> insert(handle, sql.newId(), name, null));
        skeletons.invalidate();
        return created;
    }

    private static Optional<Account> insert(Handle handle, long id, String name, @Nullable String passwordHash) {
        var account = new Account(
                id,
                UntrustedText.clean(name),
                passwordHash,
                Set.of(),
                Instant.now().truncatedTo(ChronoUnit.MILLIS));
        int created = handle.createUpdate("""
         INSERT INTO accounts (id, name, name_key, password_hash, created_ms)
         VALUES (:id, :name, :key, :password, :created) ON CONFLICT DO NOTHING
         """)
                .bind("id", id)
                .bind("name", account.name())
                .bind("key", UntrustedText.nameKey(name))
                .bind("password", passwordHash)
                .bind("created", account.created().toEpochMilli())
                .execute();
        if (created == 0) {
            return Optional.empty();
        }
        handle.execute("INSERT INTO players (account_id, epoch) VALUES (?, 0)", id);
        return Optional.of(account);
    }

    /**
     * Changes the password, and ends every session except {@code kept}. Returns false if the account is gone, or its
     * password has changed since it was read.
     */
    public boolean changePassword(Account account, String passwordHash, @Nullable AccountSession kept)
            throws StoreException {
        return sql.write(handle -> {
            boolean changed = replacePassword(handle, account, passwordHash);
            if (changed) {
                SessionTable.endAllBut(handle, account.id(), kept);
            }
            return changed;
        });
    }

    static boolean replacePassword(Handle handle, Account account, @Nullable String passwordHash) {
        return handle.createUpdate(
                                "UPDATE accounts SET password_hash = :password WHERE id = :id AND password_hash IS NOT DISTINCT FROM :known")
                        .bind("password", passwordHash)
                        .bind("id", account.id())
                        .bind("known", account.passwordHash())
                        .execute()
                == 1;
    }

    /** Deletes the account and everything stored for it. Returns false if it was already gone. */
    public boolean delete(Account account) throws StoreException {
        String key = UntrustedText.nameKey(account.name());
        return sql.write(handle -> {
            boolean deleted = handle.execute("DELETE FROM accounts WHERE id = ?", account.id()) == 1;
            if (deleted) {
                skeletons.remove(handle, key);
                RecentPlayerTable.forget(handle, key);
            }
            return deleted;
        });
    }

    /** False if it had the role already, or is gone. */
    public boolean grant(Account account, Role role) throws StoreException {
        return sql.write(handle -> handle.execute(
                        "INSERT INTO roles (account_id, role) SELECT id, ? FROM accounts WHERE id = ? ON CONFLICT DO NOTHING",
                        role.name(),
                        account.id())
                == 1);
    }

    /** False if it did not have the role. */
    public boolean revoke(Account account, Role role) throws StoreException {
        return sql.write(handle ->
                handle.execute("DELETE FROM roles WHERE account_id = ? AND role = ?", account.id(), role.name()) == 1);
    }

    private static Account accountIn(ResultSet row) throws SQLException {
        List<String> roles =
                List.of(Objects.requireNonNullElse(row.getString("roles"), "").split(",", -1));
        return new Account(
                row.getLong("id"),
                row.getString("name"),
                row.getString("password_hash"),
                Stream.of(Role.values())
                        .filter(role -> roles.contains(role.name()))
                        .collect(Collectors.toSet()),
                Instant.ofEpochMilli(row.getLong("created_ms")));
    }
}
