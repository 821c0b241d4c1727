package dev.ninegrid.server.store.sql;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Optional;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteErrorCode;

/**
 * An exclusive lock on a file, released at the latest when its process ends. The file is an empty SQLite database,
 * because SQLite's locks, unlike Java's, exclude both other threads and other processes.
 */
public final class ProcessLock implements AutoCloseable {
    private final Connection connection;

    private ProcessLock(Connection connection) {
        this.connection = connection;
    }

    /** Empty if someone else still holds the lock after the timeout. Creates the file and its folder if necessary. */
    public static Optional<ProcessLock> exclusive(Path file, Duration timeout) throws StoreException {
        PrivateFiles.createIfAbsent(file);
        var config = new SQLiteConfig();
        config.setBusyTimeout((int) timeout.toMillis());
        config.setJournalMode(SQLiteConfig.JournalMode.OFF);
        try {
            var lock = new ProcessLock(
                    SqliteBackend.source(SqliteBackend.uriOf(file), config).getConnection());
            try (Statement statement = lock.connection.createStatement()) {
                statement.execute("BEGIN EXCLUSIVE");
                return Optional.of(lock);
            } catch (SQLException failure) {
                lock.close();
                throw failure;
            }
        } catch (SQLException failure) {
            if (failure.getErrorCode() == SQLiteErrorCode.SQLITE_BUSY.code) {
                return Optional.empty();
            }
            throw DatabaseFault.explain("lock file " + file, failure);
        }
    }

    @Override
    public void close() {
        try {
            connection.close();
        } catch (SQLException ignored) {
            // The lock then ends with the process.
        }
    }
}
