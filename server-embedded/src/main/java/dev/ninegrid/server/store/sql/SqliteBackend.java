package dev.ninegrid.server.store.sql;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Properties;
import java.util.UUID;
import javax.sql.DataSource;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteConnection;
import org.sqlite.SQLiteDataSource;
import org.sqlite.SQLiteOpenMode;

/** SQLite, in a file or in memory. */
public final class SqliteBackend implements DatabaseBackend {
    private static final String TABLES =
            "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite_%'";

    private final String name;
    private final String uri;
    private final Properties options;

    // Null where no other process can open the database.
    private final @Nullable Path sharedFile;

    // A database in memory lasts while a connection to it does, and so does a file's write-ahead log.
    private @Nullable Connection keeper;

    private @Nullable SqliteFileCheck files;

    private SqliteBackend(String name, String uri, Properties options, @Nullable Path sharedFile) {
        this.name = name;
        this.uri = uri;
        this.options = options;
        this.sharedFile = sharedFile;
    }

    public static SqliteBackend inFile(Path file, Properties options) {
        Path absolute = file.toAbsolutePath().normalize();
        return new SqliteBackend("database " + absolute, uriOf(absolute), options, absolute);
    }

    /** An empty file that nobody else knows of. It gets no write-ahead log, so it is whole by itself. */
    public static SqliteBackend inDraft(Path draft, String name) {
        return new SqliteBackend(name, uriOf(draft), new Properties(), null);
    }

    public static SqliteBackend inMemory(String name) throws StoreException {
        var backend = new SqliteBackend(name, "file:/" + UUID.randomUUID() + "?vfs=memdb", new Properties(), null);
        try {
            backend.keeper = source(backend.uri, new SQLiteConfig()).getConnection();
        } catch (SQLException failure) {
            throw DatabaseFault.explain(name, failure);
        }
        return backend;
    }

    /** Fills this empty database from a file, which is only read. */
    public void load(Path file) throws SQLException, StoreException {
        var readOnly = new SQLiteConfig();
        readOnly.setReadOnly(true);
        try (Connection connection = source(uriOf(file), readOnly).getConnection()) {
            SchemaVersion.check(connection, TABLES, name, OpenPrecondition.created());
            try (PreparedStatement copy = connection.prepareStatement("VACUUM INTO ?")) {
                copy.setString(1, uri);
                copy.execute();
            }
        }
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public String locationFrom(Path dataFolder) {
        Path folder = dataFolder.toAbsolutePath().normalize();
        return sharedFile == null
                ? uri
                : (sharedFile.startsWith(folder) ? folder.relativize(sharedFile) : sharedFile).toString();
    }

    @Override
    public void prepare(OpenPrecondition precondition) throws SQLException, StoreException {
        if (sharedFile == null) {
            SchemaVersion.upgrade(patientConnections(), TABLES, name);
            return;
        }
        // Before SQLite sees it, which would delete the write-ahead log beside an empty file.
        if (Files.notExists(sharedFile)) {
            precondition.check(name, OpenPrecondition.DatabaseState.MISSING, null);
        } else if (Files.isRegularFile(sharedFile) && sharedFile.toFile().length() == 0) {
            precondition.check(name, OpenPrecondition.DatabaseState.EMPTY, null);
        }
        PrivateFiles.createIfAbsent(sharedFile);
        // SQLite takes a file of one byte for an empty database, and would write over it.
        if (sharedFile.toFile().length() == 1) {
            throw DatabaseFault.FOREIGN.in(name);
        }
        if (!isReady(sharedFile, precondition)) {
            upgrade(sharedFile);
        }
        keeper = patientConnections().getConnection();
        // Reading opens the log.
        SchemaVersion.check(keeper, TABLES, name, OpenPrecondition.none());
        files = new SqliteFileCheck(sharedFile, name);
    }

    private void upgrade(Path file) throws SQLException, StoreException {
        try (Connection lock = upgradeLock(file);
                Statement locking = lock.createStatement()) {
            locking.execute("BEGIN EXCLUSIVE");
            try (Connection connection = patientConnections().getConnection();
                    Statement statement = connection.createStatement()) {
                statement.execute("PRAGMA journal_mode = WAL");
            }
            SchemaVersion.upgrade(patientConnections(), TABLES, name);
        }
    }

    private boolean isReady(Path file, OpenPrecondition precondition) throws SQLException, StoreException {
        var config = new SQLiteConfig();
        // A connection that may write would fold a leftover log into a file that is perhaps not ours to change.
        // But only such a one can undo a first start that was killed before it had turned the log on.
        config.setReadOnly(!Files.exists(Path.of(file + "-journal")));
        try (Connection connection = source(uri, config).getConnection();
                Statement statement = connection.createStatement()) {
            int version = SchemaVersion.check(connection, TABLES, name, precondition);
            try (ResultSet mode = statement.executeQuery("PRAGMA journal_mode")) {
                return version == SchemaVersion.VERSION
                        && mode.next()
                        && mode.getString(1).equals("wal");
            }
        }
    }

    // Flyway takes no lock on SQLite. An empty second database gives one that holds among threads and processes alike.
    private static Connection upgradeLock(Path file) throws SQLException {
        var config = new SQLiteConfig();
        config.setBusyTimeout((int) UPGRADE_PATIENCE.toMillis());
        return source(uriOf(Path.of(file + "-lock")), config).getConnection();
    }

    private DataSource patientConnections() {
        SQLiteConfig config = durable(new Properties());
        config.setBusyTimeout((int) UPGRADE_PATIENCE.toMillis());
        return source(uri, config);
    }

    @Override
    public DataSource connections() {
        return source(uri, durable(options));
    }

    private static SQLiteConfig durable(Properties options) {
        var config = new SQLiteConfig((Properties) options.clone());
        config.resetOpenMode(SQLiteOpenMode.CREATE);
        config.setSynchronous(SQLiteConfig.SynchronousMode.FULL);
        config.enforceForeignKeys(true);
        config.setBusyTimeout((int) SqlRunner.PATIENCE.toMillis());
        return config;
    }

    static DataSource source(String uri, SQLiteConfig config) {
        var source = new SQLiteDataSource(config);
        source.setUrl("jdbc:sqlite:" + uri);
        return source;
    }

    // As a plain path, a question mark in a folder's name would begin the options.
    static String uriOf(Path file) {
        return file.toUri().toASCIIString();
    }

    @Override
    public <T> T run(
            Handle handle, AccessMode access, Duration patience, SqlRunner.SqlWork<?> check, SqlRunner.SqlWork<T> work)
            throws SQLException, StoreException {
        handle.getConnection().unwrap(SQLiteConnection.class).setBusyTimeout((int) patience.toMillis());
        if (sharedFile != null) {
            // Outside the transaction, since one that has read does not wait for the lock.
            check.on(handle);
        }
        // Every SQLite transaction sees one moment.
        return access == AccessMode.READ ? work.on(handle) : handle.inTransaction(work::on);
    }

    @Override
    public void checkFiles() throws StoreException {
        if (files != null) {
            files.check();
        }
    }

    @Override
    public boolean hasOneWriterAtATime() {
        return true;
    }

    @Override
    public String nowMs() {
        return "CAST(unixepoch('subsec') * 1000 AS INTEGER)";
    }

    @Override
    public void close() {
        try {
            if (keeper != null) {
                keeper.close();
            }
        } catch (SQLException ignored) {
            // It has written nothing.
        }
    }
}
