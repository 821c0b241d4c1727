package dev.ninegrid.server.store.sql;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteErrorCode;

/**
 * Detects that an open SQLite file has been deleted, replaced or overwritten. SQLite itself keeps writing to an
 * unlinked file, and serves from its cache and its write-ahead log data that the file no longer holds.
 */
final class SqliteFileCheck {
    private final String name;
    private final Path file;
    private final Path log;

    // Null on Windows, where a file that is open cannot be deleted or renamed.
    private final @Nullable Object fileKey;
    private final @Nullable Object logKey;

    private @Nullable FileTime lastRead;
    private @Nullable String copyId;
    private boolean overwritten;

    /** A connection must be open, and stay so, since the last one to close deletes the log. */
    SqliteFileCheck(Path file, String name) throws StoreException {
        this.name = name;
        this.file = file;
        try {
            // SQLite follows a link, and keeps the log beside its target.
            log = Path.of(file.toRealPath() + "-wal");
        } catch (IOException failure) {
            throw DatabaseFault.UNOPENABLE.in(name);
        }
        fileKey = attributesOf(file).fileKey();
        logKey = attributesOf(log).fileKey();
        check();
    }

    synchronized void check() throws StoreException {
        BasicFileAttributes now = attributesOf(file);
        if (!Objects.equals(now.fileKey(), fileKey)) {
            throw DatabaseFault.REPLACED.in(name);
        }
        if (!overwritten && !now.lastModifiedTime().equals(lastRead)) {
            readBypassingLog(now.lastModifiedTime());
        }
        if (overwritten) {
            throw DatabaseFault.OVERWRITTEN.in(name);
        }
        if (!Objects.equals(attributesOf(log).fileKey(), logKey)) {
            throw DatabaseFault.REPLACED.in(name);
        }
    }

    /**
     * Reads the file itself, bypassing the write-ahead log. It must do so through SQLite: closing a file that Java had
     * opened would drop all of this process's locks on it.
     */
    private void readBypassingLog(FileTime modified) {
        var config = new SQLiteConfig();
        config.setReadOnly(true);
        try (Connection connection = SqliteBackend.source(SqliteBackend.uriOf(file) + "?immutable=1", config)
                        .getConnection();
                Statement statement = connection.createStatement();
                ResultSet row = statement.executeQuery("SELECT copy_id FROM world")) {
            if (row.next()) {
                overwritten = copyId != null && !copyId.equals(row.getString(1));
                copyId = row.getString(1);
            }
            lastRead = modified;
        } catch (SQLException failure) {
            // Other failures come from reading during a checkpoint. A new table may so far exist only in the log.
            overwritten = copyId != null
                    && (DatabaseFault.isMissingTable(failure)
                            || failure.getErrorCode() == SQLiteErrorCode.SQLITE_NOTADB.code);
        }
    }

    private BasicFileAttributes attributesOf(Path path) throws StoreException {
        try {
            return Files.readAttributes(path, BasicFileAttributes.class);
        } catch (NoSuchFileException gone) {
            throw DatabaseFault.REMOVED.in(name);
        } catch (IOException failure) {
            throw DatabaseFault.UNOPENABLE.in(name);
        }
    }
}
