package dev.ninegrid.server.store;

import dev.ninegrid.protocol.PlayerText;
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
import org.jspecify.annotations.Nullable;

/** The accounts. Names are compared by {@link PlayerText#nameKey}. */
public final class Accounts {
    private static final String WITH_ROLES = """
            SELECT id, name, password_hash, session_hash, created_ms,
                (SELECT string_agg(role, ',') FROM roles WHERE account_id = id) AS roles
            FROM accounts
            """;
    private static final String IF_PASSWORD_UNCHANGED = " WHERE id = :id AND password_hash IS NOT DISTINCT FROM :known";

    private final Sql sql;

    Accounts(Sql sql) {
        this.sql = sql;
    }

    public Optional<Account> find(String name) throws StoreException {
        return sql.read(handle -> handle.createQuery(WITH_ROLES + "WHERE name_key = :key")
                .bind("key", PlayerText.nameKey(name))
                .map((row, context) -> accountIn(row))
                .findOne());
    }

    /** In the order of their names. */
    public List<Account> all() throws StoreException {
        List<Account> accounts = sql.read(handle -> handle.createQuery(WITH_ROLES)
                .map((row, context) -> accountIn(row))
                .list());
        // The two databases would sort differently.
        var byKey = new TreeMap<String, Account>();
        accounts.forEach(account -> byKey.put(PlayerText.nameKey(account.name()), account));
        return List.copyOf(byKey.values());
    }

    public Set<Long> idsWith(Role role) throws StoreException {
        return sql.read(handle -> handle.select("SELECT account_id FROM roles WHERE role = ?", role.name())
                .mapTo(Long.class)
                .set());
    }

    /** Empty if the name is taken. */
    public Optional<Account> create(String name, @Nullable String passwordHash, @Nullable String sessionHash)
            throws StoreException {
        var account = new Account(
                sql.newId(),
                PlayerText.clean(name),
                passwordHash,
                sessionHash,
                Set.of(),
                Instant.now().truncatedTo(ChronoUnit.MILLIS));
        return sql.write(handle -> {
            int created = handle.createUpdate("""
                            INSERT INTO accounts (id, name, name_key, password_hash, session_hash, created_ms)
                            VALUES (:id, :name, :key, :password, :session, :created)
                            ON CONFLICT (name_key) DO NOTHING
                            """)
                    .bind("id", account.id())
                    .bind("name", account.name())
                    .bind("key", PlayerText.nameKey(name))
                    .bind("password", passwordHash)
                    .bind("session", sessionHash)
                    .bind("created", account.created().toEpochMilli())
                    .execute();
            if (created == 0) {
                return Optional.empty();
            }
            handle.execute("INSERT INTO players (account_id, epoch) VALUES (?, 0)", account.id());
            return Optional.of(account);
        });
    }

    /** Replaces any earlier session. False if the account is gone, or its password has changed since it was read. */
    public boolean beginSession(Account account, String sessionHash) throws StoreException {
        return sql.write(
                handle -> handle.createUpdate("UPDATE accounts SET session_hash = :session" + IF_PASSWORD_UNCHANGED)
                                .bind("session", sessionHash)
                                .bind("id", account.id())
                                .bind("known", account.passwordHash())
                                .execute()
                        == 1);
    }

    /** Replaces the session too. False if the account is gone, or its password has changed since it was read. */
    public boolean changePassword(Account account, String passwordHash, @Nullable String sessionHash)
            throws StoreException {
        return sql.write(
                handle -> handle.createUpdate("UPDATE accounts SET password_hash = :password, session_hash = :session"
                                        + IF_PASSWORD_UNCHANGED)
                                .bind("password", passwordHash)
                                .bind("session", sessionHash)
                                .bind("id", account.id())
                                .bind("known", account.passwordHash())
                                .execute()
                        == 1);
    }

    /** Removes all that is stored for it. False if it was gone already. */
    public boolean delete(Account account) throws StoreException {
        return sql.write(handle -> handle.execute("DELETE FROM accounts WHERE id = ?", account.id()) == 1);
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
                row.getString("session_hash"),
                Stream.of(Role.values())
                        .filter(role -> roles.contains(role.name()))
                        .collect(Collectors.toSet()),
                Instant.ofEpochMilli(row.getLong("created_ms")));
    }
}
