package dev.ninegrid.server.store;

import dev.ninegrid.server.store.account.AccountTable;
import dev.ninegrid.server.store.account.SessionTable;
import dev.ninegrid.server.store.admin.AdminOrderTable;
import dev.ninegrid.server.store.admin.BanTable;
import dev.ninegrid.server.store.admin.MuteTable;
import dev.ninegrid.server.store.admin.RecentPlayerTable;
import dev.ninegrid.server.store.social.GuildTable;
import dev.ninegrid.server.store.social.IgnoreTable;
import dev.ninegrid.server.store.social.OfflineWhisperTable;
import dev.ninegrid.server.store.sql.DatabaseBackend;
import dev.ninegrid.server.store.sql.DatabaseStateStamp;
import dev.ninegrid.server.store.sql.JdbcUrl;
import dev.ninegrid.server.store.sql.OpenPrecondition;
import dev.ninegrid.server.store.sql.SqlRunner;
import dev.ninegrid.server.store.sql.SqliteBackend;
import dev.ninegrid.server.store.sql.StateStampTable;
import dev.ninegrid.server.store.sql.StoreException;
import dev.ninegrid.server.store.world.CommitWriter;
import dev.ninegrid.server.store.world.MailTable;
import dev.ninegrid.server.store.world.PlayerTable;
import dev.ninegrid.server.store.world.SavedWorldInspector;
import dev.ninegrid.server.store.world.ServerTable;
import dev.ninegrid.server.store.world.ZoneTable;
import java.nio.file.Path;
import java.util.List;
import java.util.Properties;
import org.apache.commons.lang3.function.FailableRunnable;

/**
 * An open database, with an accessor for each group of tables. Several processes may have the same one open.
 *
 * <p>While the database is locked or unreachable, a call fails within about 3 seconds; once it is back, calls work
 * again. Calls also fail while it is deleted, emptied or replaced.
 */
public final class Database implements AutoCloseable {
    public static final String FILE_NAME = "ninegrid.db";

    private final SqlRunner sql;
    private final AccountTable accounts;
    private final SessionTable sessions;
    private final RecentPlayerTable recentPlayers;
    private final PlayerTable saves;
    private final ZoneTable zones;
    private final MailTable messages;
    private final CommitWriter commits;
    private final ServerTable servers;
    private final BanTable bans;
    private final AdminOrderTable orders;
    private final GuildTable guilds;
    private final IgnoreTable ignores;
    private final MuteTable mutes;
    private final OfflineWhisperTable offlineWhispers;

    Database(SqlRunner sql) {
        this.sql = sql;
        accounts = new AccountTable(sql);
        sessions = new SessionTable(sql);
        recentPlayers = new RecentPlayerTable(sql);
        saves = new PlayerTable(sql);
        zones = new ZoneTable(sql);
        messages = new MailTable(sql);
        commits = new CommitWriter(sql);
        servers = new ServerTable(sql);
        bans = new BanTable(sql);
        orders = new AdminOrderTable(sql);
        guilds = new GuildTable(sql);
        ignores = new IgnoreTable(sql);
        mutes = new MuteTable(sql);
        offlineWhispers = new OfflineWhisperTable(sql);
    }

    /** Opens the folder's SQLite file. Creates the folder and the file if necessary, accessible only to their owner. */
    public static Database inFolder(Path dataFolder) throws StoreException {
        return new Database(SqlRunner.open(backendIn(dataFolder), OpenPrecondition.none()));
    }

    /** Takes {@code jdbc:postgresql:} and {@code jdbc:sqlite:} URLs. Creates the tables if need be. */
    public static Database at(String jdbcUrl) throws StoreException {
        return new Database(SqlRunner.open(JdbcUrl.backendOf(jdbcUrl), OpenPrecondition.none()));
    }

    /** Like {@link #inFolder}, but fails instead of creating a database. */
    public static Database existingInFolder(Path dataFolder) throws StoreException {
        return new Database(SqlRunner.open(backendIn(dataFolder), OpenPrecondition.created()));
    }

    /** Like {@link #at}, but fails instead of creating the tables. */
    public static Database existingAt(String jdbcUrl) throws StoreException {
        return new Database(SqlRunner.open(JdbcUrl.backendOf(jdbcUrl), OpenPrecondition.created()));
    }

    /** An empty in-memory database of at most 1 GiB, which is lost when it is closed. */
    public static Database inMemory() throws StoreException {
        return new Database(SqlRunner.open(SqliteBackend.inMemory("database in memory"), OpenPrecondition.none()));
    }

    /** A copy in memory of a backup of at most 1 GiB. The file is only read. */
    public static Database ofBackup(Path file) throws StoreException {
        return new Database(DatabaseBackups.read(file));
    }

    static DatabaseBackend backendIn(Path dataFolder) {
        return SqliteBackend.inFile(dataFolder.resolve(FILE_NAME), new Properties());
    }

    /** See {@link SqlRunner#writeTogether}. */
    public void writeTogether(List<FailableRunnable<StoreException>> writes) throws StoreException {
        sql.writeTogether(writes);
    }

    public GuestPrecheck guestPrecheck() {
        return new GuestPrecheck(sql, accounts, bans);
    }

    public AccountTable accounts() {
        return accounts;
    }

    public SessionTable sessions() {
        return sessions;
    }

    public RecentPlayerTable recentPlayers() {
        return recentPlayers;
    }

    public PlayerTable saves() {
        return saves;
    }

    public ZoneTable zones() {
        return zones;
    }

    public SavedWorldInspector savedWorld() {
        return new SavedWorldInspector(sql);
    }

    public MailTable messages() {
        return messages;
    }

    public CommitWriter commits() {
        return commits;
    }

    public ServerTable servers() {
        return servers;
    }

    public BanTable bans() {
        return bans;
    }

    public AdminOrderTable orders() {
        return orders;
    }

    public GuildTable guilds() {
        return guilds;
    }

    public IgnoreTable ignores() {
        return ignores;
    }

    public MuteTable mutes() {
        return mutes;
    }

    public OfflineWhisperTable offlineWhispers() {
        return offlineWhispers;
    }

    /** Identifies this database, whichever address it is reached by. */
    public String identity() {
        return sql.stamp().copy();
    }

    /** The database's state as of the last commit made through this object. It does not read the database. */
    public DatabaseStateStamp stamp() {
        return sql.stamp();
    }

    public DatabaseStateStamp.StampMatch compareWith(DatabaseStateStamp earlier) throws StoreException {
        return sql.read(handle -> StateStampTable.compare(handle, earlier, toString()));
    }

    /** Deletes the stamps of all but the last 10,000 server runs. */
    public void deleteOldStamps() throws StoreException {
        sql.write(StateStampTable::deleteOldWriters);
    }

    /** The ids of the servers that hold players or zones, and of those that died while they did. */
    public List<Long> listedServers() throws StoreException {
        return sql.read(handle ->
                handle.select("SELECT id FROM servers").mapTo(Long.class).list());
    }

    /** Checks that the database can be written to. */
    public void check() throws StoreException {
        sql.write(SqlRunner::takeGlobalLock);
    }

    /** Writes a consistent snapshot to a new SQLite file that only its owner may read. Others may go on writing. */
    public void backUpTo(Path file) throws StoreException {
        DatabaseBackups.write(sql, file);
    }

    /** Fills this database, which must have no accounts, no bans and no saved zones. On failure it stays empty. */
    void restoreFrom(Database backup) throws StoreException {
        DatabaseBackups.copy(backup.sql, sql);
        sql.readStamp();
        accounts.restored();
        guilds.restored();
        bans.restored();
    }

    @Override
    public void close() {
        sql.close();
    }

    /** A name for messages, such as "database /srv/ninegrid.db". It contains no password. */
    @Override
    public String toString() {
        return sql.backend().name();
    }
}
