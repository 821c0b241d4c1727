package dev.ninegrid.server.store.world;

import dev.ninegrid.server.store.sql.SqlRunner;
import dev.ninegrid.server.store.sql.StoreException;
import java.util.Optional;
import java.util.Set;

/**
 * The registry of servers that hold claims on players and zones. A registered server may have died, so another server
 * asks it for a sign of life before taking over its claims. All nodes of a cluster count as one server.
 */
public final class ServerTable {
    public static final long CLUSTER = 1;

    private final SqlRunner sql;

    /**
     * What other servers need one server to do.
     *
     * @param wanted the accounts that it holds and that have logged in elsewhere
     * @param withMail the accounts that it holds and that have messages waiting
     */
    public record ServerRequests(Set<Long> wanted, Set<Long> withMail) {
        public static final ServerRequests NONE = new ServerRequests(Set.of(), Set.of());
    }

    public ServerTable(SqlRunner sql) {
        this.sql = sql;
    }

    /** A new id for a server or an outbox. */
    public long newId() {
        return Math.max(CLUSTER + 1, sql.newId());
    }

    /**
     * Registers a server. Servers that share an SQLite file run on one machine, so with SQLite this also removes those
     * whose process has ended.
     */
    public void register(long server) throws StoreException {
        boolean hasOneProcess = server != CLUSTER && sql.backend().hasOneWriterAtATime();
        sql.write(handle -> {
            handle.createUpdate(
                            "INSERT INTO servers (id, process, asked, answered) VALUES (?, ?, 0, 0) ON CONFLICT DO NOTHING")
                    .bind(0, server)
                    .bind(1, hasOneProcess ? nameOf(ProcessHandle.current()) : null)
                    .execute();
            handle
                    .createQuery("SELECT DISTINCT process FROM servers WHERE process IS NOT NULL")
                    .mapTo(String.class)
                    .list()
                    .stream()
                    .filter(process -> hasOneProcess && !isAlive(process))
                    .forEach(process -> handle.execute("DELETE FROM servers WHERE process = ?", process));
            return server;
        });
    }

    private static String nameOf(ProcessHandle process) {
        return Long.toString(process.pid());
    }

    /** A process id that has been reused only makes a dead server look alive, until it fails to answer. */
    private static boolean isAlive(String process) {
        return !process.matches("[0-9]{1,18}")
                || ProcessHandle.of(Long.parseLong(process)).isPresent();
    }

    /** Unregisters a server, which releases all its claims. */
    public void remove(long server) throws StoreException {
        sql.write(handle -> handle.execute("DELETE FROM servers WHERE id = ?", server));
    }

    /** Asks a server for a sign of life, and returns the question's number. */
    public long ask(long server) throws StoreException {
        return sql.write(
                handle -> handle.select("UPDATE servers SET asked = asked + 1 WHERE id = ? RETURNING asked", server)
                        .mapTo(Long.class)
                        .findOne()
                        .orElse(0L));
    }

    public boolean hasAnswered(long server, long question) throws StoreException {
        return sql.read(
                handle -> handle.select("SELECT 1 FROM servers WHERE id = ? AND answered >= ?", server, question)
                        .mapTo(Integer.class)
                        .findOne()
                        .isPresent());
    }

    /**
     * Answers the requests for a sign of life, registers the server again if it was presumed dead, and reads what other
     * servers need from it.
     */
    public ServerRequests poll(long server, String game) throws StoreException {
        Optional<Long> unanswered =
                sql.read(handle -> handle.select("SELECT asked - answered FROM servers WHERE id = ?", server)
                        .mapTo(Long.class)
                        .findOne());
        if (unanswered.isEmpty()) {
            register(server);
        } else if (unanswered.get() > 0) {
            sql.write(handle -> handle.execute("UPDATE servers SET answered = asked WHERE id = ?", server));
        }
        return sql.read(handle -> new ServerRequests(
                handle.select("SELECT account_id FROM players WHERE holder = ? AND is_wanted = 1", server)
                        .mapTo(Long.class)
                        .set(),
                handle.select("""
                        SELECT account_id FROM players WHERE holder = ?
                            AND EXISTS (SELECT 1 FROM messages WHERE messages.account_id = players.account_id AND game = ?)
                        """, server, game).mapTo(Long.class).set()));
    }
}
