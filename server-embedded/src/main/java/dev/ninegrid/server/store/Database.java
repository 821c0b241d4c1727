package dev.ninegrid.server.store;

import java.nio.file.Path;
import java.util.List;
import java.util.Properties;

/**
 * An open database. Several processes may have the same one open. While it is locked or out of reach, a call fails
 * within about 3 seconds, and once it is back, calls work again. Calls also fail while it is deleted, emptied or replaced.
 */
public final class Database implements AutoCloseable {
    public static final String FILE_NAME = "ninegrid.db";

    static final String WRITE_CHECK = "UPDATE write_checks SET passed = passed + 1";

    private final Sql sql;
    private final Accounts accounts;
    private final Sessions sessions;
    private final RecentPlayers recentPlayers;
    private final Saves saves;
    private final SavedZones zones;
    private final Messages messages;
    private final Commits commits;
    private final Servers servers;
    private final Bans bans;
    private final Orders orders;
    private final Guilds guilds;
    private final Ignores ignores;
    private final Mutes mutes;
    private final Letters letters;

    Database(Sql sql) {
        this.sql = sql;
        accounts = new Accounts(sql);
        sessions = new Sessions(sql);
        recentPlayers = new RecentPlayers(sql);
        saves = new Saves(sql);
        zones = new SavedZones(sql);
        messages = new Messages(sql);
        commits = new Commits(sql);
        servers = new Servers(sql);
        bans = new Bans(sql);
        orders = new Orders(sql);
        guilds = new Guilds(sql);
        ignores = new Ignores(sql);
        mutes = new Mutes(sql);
        letters = new Letters(sql);
    }

    /** SQLite. Creates the folder and the file if need be, for their owner only. */
    public static Database inFolder(Path dataFolder) throws StoreException {
        return new Database(Sql.open(backendIn(dataFolder), Precondition.none()));
    }

    /** Takes {@code jdbc:postgresql:} and {@code jdbc:sqlite:} URLs. Creates the tables if need be. */
    public static Database at(String jdbcUrl) throws StoreException {
        return new Database(Sql.open(JdbcUrl.backendOf(jdbcUrl), Precondition.none()));
    }

    /** Fails where {@link #inFolder} would create one. */
    public static Database existingInFolder(Path dataFolder) throws StoreException {
        return new Database(Sql.open(backendIn(dataFolder), Precondition.created()));
    }

    /** Fails where {@link #at} would create one. */
    public static Database existingAt(String jdbcUrl) throws StoreException {
        return new Database(Sql.open(JdbcUrl.backendOf(jdbcUrl), Precondition.created()));
    }

    /** An empty one of at most 1 GiB, which is lost when it is closed. */
    public static Database inMemory() throws StoreException {
        return new Database(Sql.open(SqliteBackend.inMemory("database in memory"), Precondition.none()));
    }

    /** A copy in memory of a backup of at most 1 GiB. The file is only read. */
    public static Database ofBackup(Path file) throws StoreException {
        return new Database(Backups.read(file));
    }

    static Backend backendIn(Path dataFolder) {
        return SqliteBackend.inFile(dataFolder.resolve(FILE_NAME), new Properties());
    }

    public Accounts accounts() {
        return accounts;
    }

    public Sessions sessions() {
        return sessions;
    }

    public RecentPlayers recentPlayers() {
        return recentPlayers;
    }

    public Saves saves() {
        return saves;
    }

    public SavedZones zones() {
        return zones;
    }

    public SavedWorld savedWorld() {
        return new SavedWorld(sql);
    }

    public Messages messages() {
        return messages;
    }

    public Commits commits() {
        return commits;
    }

    public Servers servers() {
        return servers;
    }

    public Bans bans() {
        return bans;
    }

    public Orders orders() {
        return orders;
    }

    public Guilds guilds() {
        return guilds;
    }

    public Ignores ignores() {
        return ignores;
    }

    public Mutes mutes() {
        return mutes;
    }

    public Letters letters() {
        return letters;
    }

    /** Tells it from others, by whatever address it is reached. */
    public String identity() {
        return sql.stamp().copy();
    }

    /** The state that the commits made through this object have brought it to. It does not read the database. */
    public DatabaseStamp stamp() {
        return sql.stamp();
    }

    public DatabaseStamp.Match compareWith(DatabaseStamp earlier) throws StoreException {
        return sql.read(handle -> Stamps.compare(handle, earlier, toString()));
    }

    /** Forgets the stamps of all but the last 10,000 runs of servers. */
    public void deleteOldStamps() throws StoreException {
        sql.write(Stamps::deleteOldWriters);
    }

    /** The ids of the servers that hold players or zones, and of those that died while they did. */
    public List<Long> listedServers() throws StoreException {
        return sql.read(handle ->
                handle.select("SELECT id FROM servers").mapTo(Long.class).list());
    }

    /** Proves that it can be written to. */
    public void check() throws StoreException {
        sql.write(handle -> handle.execute(WRITE_CHECK));
    }

    /** Writes one moment's state as a new SQLite file, for its owner only, while others go on writing. */
    public void backUpTo(Path file) throws StoreException {
        Backups.write(sql, file);
    }

    /** Fills this database, which must have no accounts, no bans and no saved zones. On failure it stays empty. */
    public void restoreFrom(Database backup) throws StoreException {
        Backups.copy(backup.sql, sql);
        sql.readStamp();
        accounts.restored();
        guilds.restored();
        bans.restored();
    }

    @Override
    public void close() {
        sql.close();
    }

    /** Such as "database /srv/ninegrid.db". It holds no password. */
    @Override
    public String toString() {
        return sql.backend().name();
    }
}
