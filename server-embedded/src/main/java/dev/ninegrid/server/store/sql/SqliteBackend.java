package dev.ninegrid.server.store.sql;

import java.net.URI;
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

    // Held open because an in-memory database, and a file's write-ahead log, last only while a connection does.
    private @Nullable Connection keepAlive;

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

    /** For a private temporary file. It gets no write-ahead log, so the file alone is the complete database. */
    public static SqliteBackend inDraft(Path draft, String name) {
        return new SqliteBackend(name, uriOf(draft), new Properties(), null);
    }

    public static SqliteBackend inMemory(String name) throws StoreException {
        var backend = new SqliteBackend(name, "file:/" + UUID.randomUUID() + "?vfs=memdb", new Properties(), null);
        try {
            backend.keepAlive = source(backend.uri, new SQLiteConfig()).getConnection();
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
            SchemaVersion.upgrade(upgradeConnections(), TABLES, name);
            return;
        }
        // Check before SQLite opens the file, since it would delete the write-ahead log beside an empty one.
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
        keepAlive = upgradeConnections().getConnection();
        // Reading opens the log.
        SchemaVersion.check(keepAlive, TABLES, name, OpenPrecondition.none());
        files = new SqliteFileCheck(sharedFile, name);
    }

    private void upgrade(Path file) throws SQLException, StoreException {
        try (Connection lock = upgradeLock(file);
                Statement locking = lock.createStatement()) {
            locking.execute("BEGIN EXCLUSIVE");
            try (Connection connection = upgradeConnections().getConnection();
                    Statement statement = connection.createStatement()) {
                statement.execute("PRAGMA journal_mode = WAL");
            }
            SchemaVersion.upgrade(upgradeConnections(), TABLES, name);
        }
    }

    private boolean isReady(Path file, OpenPrecondition precondition) throws SQLException, StoreException {
        var config = new SQLiteConfig();
        // A writable connection would checkpoint a leftover log into a file that may belong to another program. But
        // only a writable one can roll back a first start that was killed before it enabled the log.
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

    // Flyway takes no lock on SQLite. A second, empty database provides one that excludes threads and processes alike.
    private static Connection upgradeLock(Path file) throws SQLException {
        var config = new SQLiteConfig();
        config.setBusyTimeout((int) UPGRADE_TIMEOUT.toMillis());
        return source(uriOf(Path.of(file + "-lock")), config).getConnection();
    }

    private DataSource upgradeConnections() {
        SQLiteConfig config = durable(new Properties());
        config.setBusyTimeout((int) UPGRADE_TIMEOUT.toMillis());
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
        config.setBusyTimeout((int) SqlRunner.LOCK_TIMEOUT.toMillis());
        return config;
    }

    static DataSource source(String uri, SQLiteConfig config) {
        var source = new SQLiteDataSource(config);
        source.setUrl("jdbc:sqlite:" + uri);
        return source;
    }

    // In a plain path, a question mark in a folder's name would start the options.
    static String uriOf(Path file) {
        return uriOf(file.toUri());
    }

    /** SQLite refuses a host in a URI, so the server of a Windows share becomes part of the path. */
    static String uriOf(URI file) {
        return file.getRawAuthority() == null
                ? file.toASCIIString()
                : "file://" + file.toASCIIString().substring("file:".length());
    }

    @Override
    public <T> T run(
            Handle handle,
            AccessMode access,
            Duration lockTimeout,
            SqlRunner.SqlWork<?> check,
            SqlRunner.SqlWork<T> work)
            throws SQLException, StoreException {
        handle.getConnection().unwrap(SQLiteConnection.class).setBusyTimeout((int) lockTimeout.toMillis());
        if (sharedFile != null) {
            // Check outside the transaction, since one that has already read does not wait for the write lock.
            check.on(handle);
        }
        // Every SQLite transaction reads from one snapshot.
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
            if (keepAlive != null) {
                keepAlive.close();
            }
        } catch (SQLException ignored) {
            // It has written nothing.
        }
    }
}
