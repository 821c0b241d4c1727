package dev.ninegrid.server.store;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.protocol.text.ChatLineSyntax;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.store.account.Account;
import dev.ninegrid.server.store.account.AccountSession;
import dev.ninegrid.server.store.account.AccountTable;
import dev.ninegrid.server.store.account.Role;
import dev.ninegrid.server.store.admin.AdminOrder;
import dev.ninegrid.server.store.admin.AdminOrderTable;
import dev.ninegrid.server.store.admin.Ban;
import dev.ninegrid.server.store.admin.BanTable;
import dev.ninegrid.server.store.admin.LinkedAddressRestriction;
import dev.ninegrid.server.store.admin.ModerationTarget;
import dev.ninegrid.server.store.admin.Mute;
import dev.ninegrid.server.store.social.Guild;
import dev.ninegrid.server.store.social.GuildTable;
import dev.ninegrid.server.store.social.OfflineWhisperTable;
import dev.ninegrid.server.store.sql.SchemaVersion;
import dev.ninegrid.server.store.sql.StoreException;
import dev.ninegrid.server.store.world.DamagedRowException;
import dev.ninegrid.server.store.world.PlayerClaim;
import dev.ninegrid.server.store.world.PlayerSave;
import dev.ninegrid.server.store.world.SavedPlayer;
import dev.ninegrid.server.testing.database.TestDatabases;
import dev.ninegrid.server.testing.database.TestSaves;
import dev.ninegrid.world.Position;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;

/** What both kinds of database must do alike. */
@Tag("slow")
public abstract class StoreContract {
    static final SavedPlayer IN_TOWN = new SavedPlayer("town", new Position(1_500, -2_000), 3, Map.of("gold", "7"));
    private static final Instant NOW = Instant.parse("2030-01-01T00:00:00Z");

    @TempDir
    Path folder;

    TestDatabases databases;
    String url;
    Database database;

    abstract TestDatabases.Kind kind();

    /** The URL of a database that takes no writes. */
    abstract String readOnlyUrl() throws Exception;

    @BeforeEach
    void open() throws Exception {
        databases = new TestDatabases(folder);
        url = databases.freshUrl(kind());
        database = Database.at(url);
    }

    @AfterEach
    void close() throws Exception {
        if (database != null) {
            database.close();
        }
        databases.close();
    }

    @Test
    void namesAreUniqueAcrossCaseAndUnicodeForm() throws Exception {
        Account zoe = create("Zo\u00EB Stra\u00DFe");

        for (String spelling :
                List.of("ZO\u00CB STRASSE", "zoe\u0308 stra\u00DFe", "\uFF3Ao\u00EB  Stra\u200D\u00DFe ")) {
            assertEquals(Optional.empty(), database.accounts().create(spelling, "other", null), spelling);
            assertEquals(Optional.of(zoe), database.accounts().find(spelling), spelling);
        }
        assertEquals(Optional.empty(), database.accounts().find("Zoe Strasse"));
    }

    @Test
    void guestPrecheckClearsNobodyWhomAnAccountOrBanConcerns() throws Exception {
        InetAddress home = InetAddress.getByName("192.0.2.1");
        InetAddress banned = InetAddress.getByName("192.0.2.2");
        InetAddress linked = InetAddress.getByName("192.0.2.3");
        create("Ada");
        var link = new LinkedAddressRestriction(ModerationTarget.address(linked), NOW);
        database.bans().add(new Ban(ModerationTarget.name("Troll"), "", null, link));
        database.bans().add(new Ban(ModerationTarget.address(banned), "", null, null));
        GuestPrecheck precheck = database.guestPrecheck();

        assertTrue(precheck.clears("Bo", home));
        for (String name : List.of("ADA", "\u0410da", "troll", "T.roll")) {
            assertFalse(precheck.clears(name, home), name);
        }
        assertFalse(precheck.clears("Bo", banned));
        assertFalse(precheck.clears("Bo", linked));
    }

    @Test
    void writesMadeTogetherApplyInOrder() throws Exception {
        InetAddress first = InetAddress.getByName("192.0.2.1");
        InetAddress second = InetAddress.getByName("192.0.2.2");

        database.writeTogether(List.of(
                () -> database.recentPlayers().record("Ada", first, NOW),
                () -> database.recentPlayers().record("Bo", first, NOW),
                () -> database.recentPlayers().record("Ada", second, NOW)));

        assertEquals(
                Optional.of(ModerationTarget.address(second)),
                database.recentPlayers().addressOf("Ada", NOW));
        assertEquals(
                Optional.of(ModerationTarget.address(first)),
                database.recentPlayers().addressOf("Bo", NOW));
    }

    @Test
    void textStaysTextAndOutlastsTheConnection() throws Exception {
        String name = "'; DROP TABLE bans;--\u4E5D\uD83D\uDE00";
        var player = new SavedPlayer(":map ?", new Position(0, 0), 0, Map.of("\"k\"", "a\0\n\\", "", "\uD83D\uDE00"));
        Account account = create(name);
        TestSaves.write(
                database, List.of(TestSaves.of(account.id(), claim(account).fencingToken(), player)));
        database.close();

        database = Database.existingAt(url);

        assertEquals(List.of(account), database.accounts().all());
        assertEquals(name, account.name());
        assertEquals(player, claim(account).saved());
        assertFalse(account.toString().contains("hash"));
    }

    @Test
    void loginThatRacedAPasswordChangeGetsNoSession() throws Exception {
        AccountTable accounts = database.accounts();
        Account before = accounts.create("Ada", null, null).orElseThrow();
        assertTrue(database.sessions().begin(before, AccountSession.usedAt("first", NOW)));

        assertTrue(accounts.changePassword(before, "new", null));

        assertFalse(database.sessions().begin(before, AccountSession.usedAt("second", NOW)));
        assertFalse(accounts.changePassword(before, "newer", AccountSession.usedAt("third", NOW)));
        Account after = accounts.find("Ada").orElseThrow();
        assertEquals("new", after.passwordHash());
        assertFalse(database.sessions().isValid(after.id(), "first", NOW));
        assertTrue(database.sessions().begin(after, AccountSession.usedAt("fourth", NOW)));
    }

    @Test
    void deletedAccountTakesItsRolesAndSavesAlong() throws Exception {
        Account ada = create("Ada");
        assertTrue(database.accounts().grant(ada, Role.ADMIN));
        assertFalse(database.accounts().grant(ada, Role.ADMIN));
        assertTrue(database.accounts().grant(ada, Role.MODERATOR));
        assertEquals(
                Set.of(Role.ADMIN, Role.MODERATOR),
                database.accounts().find("ada").orElseThrow().roles());
        var save = TestSaves.of(ada.id(), claim(ada).fencingToken(), IN_TOWN);

        assertTrue(database.accounts().delete(ada));

        assertEquals(List.of(save), TestSaves.write(database, List.of(save)));
        assertEquals(Optional.empty(), TestSaves.claim(database, ada.id()));
        assertFalse(database.sessions().begin(ada, AccountSession.usedAt("session", NOW)));
        assertFalse(database.accounts().revoke(ada, Role.ADMIN));
    }

    @Test
    void onlyTheLatestClaimCanSave() throws Exception {
        Account ada = create("Ada");
        Account bo = create("Bo");
        PlayerClaim first = claim(ada);
        assertNull(first.saved());
        TestSaves.write(database, List.of(TestSaves.of(ada.id(), first.fencingToken(), IN_TOWN)));
        claim(ada);
        var inCave = new SavedPlayer("cave", new Position(1, 2), 0, Map.of());
        var stale = TestSaves.of(ada.id(), first.fencingToken(), inCave);

        List<PlayerSave> refused = TestSaves.write(
                database, List.of(stale, TestSaves.of(bo.id(), claim(bo).fencingToken(), inCave)));

        assertEquals(List.of(stale), refused);
        assertEquals(IN_TOWN, claim(ada).saved());
        assertEquals(inCave, claim(bo).saved());
    }

    @Test
    void fiveThousandAreSavedInOneCall() throws Exception {
        createMany(5_000);
        List<PlayerSave> saves = IntStream.rangeClosed(1, 5_000)
                .mapToObj(id -> TestSaves.of(id, id == 77 ? 9 : 0, IN_TOWN))
                .toList();

        assertEquals(List.of(saves.get(76)), TestSaves.write(database, saves));
    }

    @Test
    void serversThatStartTogetherShareOneDatabase() throws Exception {
        String fresh = databases.freshUrl(kind());
        Callable<Long> start = () -> {
            try (Database own = Database.at(fresh)) {
                own.accounts().create("Ada", "hash", null);
                return TestSaves.claim(
                                own, own.accounts().find("Ada").orElseThrow().id())
                        .orElseThrow()
                        .fencingToken();
            }
        };
        ExecutorService threads = Executors.newCachedThreadPool();
        var tokens = new HashSet<Long>();

        for (Future<Long> token : threads.invokeAll(Collections.nCopies(4, start))) {
            tokens.add(token.get());
        }

        threads.shutdown();
        assertEquals(Set.of(1L, 2L, 3L, 4L), tokens);
    }

    @Test
    void bansCoverSpellingsAndNetworksUntilTheyEnd() throws Exception {
        BanTable bans = database.bans();
        InetAddress innocent = InetAddress.getByName("2001:db8:0:2::1");
        InetAddress neighbour = InetAddress.getByName("2001:db8:0:1:ffff::9");
        var byName = new Ban(ModerationTarget.name("Mallory"), "spam", NOW.plusSeconds(60));
        var byAddress = new Ban(ModerationTarget.address(InetAddress.getByName("2001:db8:0:1::1")), "", null);
        bans.add(new Ban(ModerationTarget.name("mallory"), "replaced", null));
        bans.add(byName);
        bans.add(byAddress);

        assertEquals(Optional.of(byName), bans.find("MALLORY", innocent, NOW));
        assertEquals(Optional.empty(), bans.find("Mallory", innocent, NOW.plusSeconds(60)));
        assertEquals(Optional.of(byAddress), bans.find("Mallory", neighbour, NOW));
        assertEquals(Optional.empty(), bans.find("2001:db8:0:1::/64", innocent, NOW));
        assertTrue(byAddress.target().covers("Ada", neighbour));
        assertFalse(byAddress.target().covers("Ada", innocent));
        assertEquals("2001:db8:0:1::/64", byAddress.target().toString());
        assertTrue(bans.remove(ModerationTarget.address(neighbour)));
        assertEquals(List.of(byName), bans.all(NOW));
    }

    @Test
    void orderIsTakenOnceByEachServerAndAStaleOneNever() throws Exception {
        AdminOrderTable orders = database.orders();
        long stale = orders.place(AdminOrder.OrderKind.WHO, null, "", Duration.ofSeconds(-1));
        long kick = orders.place(AdminOrder.OrderKind.KICK, ModerationTarget.name("Bo"), "rude", Duration.ofHours(1));

        assertEquals(
                List.of(new AdminOrder(kick, AdminOrder.OrderKind.KICK, ModerationTarget.name("Bo"), "rude")),
                orders.take());
        assertEquals(List.of(), orders.take());
        assertEquals(Optional.empty(), orders.answerTo(kick));
        orders.answer(kick, "");
        assertEquals(Optional.of(""), orders.answerTo(kick));
        try (Database secondServer = Database.at(url)) {
            assertEquals(1, secondServer.orders().take().size());
            secondServer.orders().answer(kick, "Bo");
        }
        assertEquals(Optional.of("\nBo"), orders.answerTo(kick));
        assertFalse(orders.withdraw(kick));
        assertTrue(orders.withdraw(stale));
    }

    @Test
    void lockedDatabaseFailsWritesAndWorksAgainAfterwards() throws Exception {
        Account ada = create("Ada");
        Connection lock = TestDatabases.lock(url);
        try (lock) {
            assertEquals(List.of(), database.orders().take());
            assertEquals(Optional.of(ada), database.accounts().find("Ada"));
            assertFails("is locked", database::check);
        }
        database.check();
    }

    @Test
    void readOnlyAndDamagedDatabasesAreToldApart() throws Exception {
        try (Database readOnly = Database.at(readOnlyUrl())) {
            assertFails("is read-only", readOnly::check);
        }
        Account ada = create("Ada");
        TestDatabases.execute(url, "UPDATE players SET map = 'town', data = '[1'");
        TestDatabases.execute(url, "DROP TABLE bans");

        assertTrue(assertThrows(DamagedRowException.class, () -> claim(ada))
                .getMessage()
                .contains("'Ada' is damaged"));
        assertFails("is damaged", () -> database.bans().all(NOW));
    }

    @Test
    void newerFormatAndOtherProgramsTablesAreRefused() throws Exception {
        TestDatabases.execute(
                url, "UPDATE ninegrid_schema_history SET version = '" + (SchemaVersion.VERSION + 1) + "'");
        String other = databases.freshUrl(kind());
        assertThrows(StoreException.class, () -> Database.existingAt(other));
        TestDatabases.execute(other, "CREATE TABLE recipes (name TEXT)");

        assertFails("newer Ninegrid", () -> Database.at(url));
        assertFails("not a Ninegrid database", () -> Database.at(other));
        assertThrows(SQLException.class, () -> TestDatabases.execute(other, "SELECT * FROM ninegrid_schema_history"));
    }

    @Test
    void backupDuringWritesHoldsOneMoment() throws Exception {
        createMany(1_200);
        var stop = new AtomicBoolean();
        var writing = new CountDownLatch(1);
        ExecutorService thread = Executors.newSingleThreadExecutor();
        Future<?> writer = thread.submit(() -> {
            for (int round = 0; !stop.get(); round++) {
                var player = new SavedPlayer("town", new Position(round, 0), 0, Map.of());
                TestSaves.write(database, List.of(TestSaves.of(1, 0, player), TestSaves.of(1_200, 0, player)));
                create("new" + round);
                writing.countDown();
            }
            return null;
        });
        writing.await();
        Path copy = Files.createDirectory(folder.resolve("copy"));

        database.backUpTo(copy.resolve(Database.FILE_NAME));

        stop.set(true);
        writer.get();
        thread.shutdown();
        try (Stream<Path> files = Files.list(copy)) {
            assertEquals(List.of(copy.resolve(Database.FILE_NAME)), files.toList());
        }
        try (Database backup = Database.existingInFolder(copy)) {
            SavedPlayer first = TestSaves.claim(backup, 1).orElseThrow().saved();
            assertNotNull(first);
            assertEquals(first, TestSaves.claim(backup, 1_200).orElseThrow().saved());
            for (Account account : backup.accounts().all()) {
                assertTrue(!account.name().startsWith("new")
                        || TestSaves.claim(backup, account.id()).isPresent());
            }
        }
    }

    @Test
    void everythingSurvivesAMoveToSqliteAndBack() throws Exception {
        Account ada = create("Ada");
        database.accounts().create("Local", null, null);
        database.accounts().grant(ada, Role.ADMIN);
        TestSaves.write(database, List.of(TestSaves.of(ada.id(), claim(ada).fencingToken(), IN_TOWN)));
        database.bans().add(new Ban(ModerationTarget.name("Mallory"), "spam", NOW.plusSeconds(1)));
        database.bans().add(new Ban(ModerationTarget.name("Trudy"), "", null));
        Guild guild = database.guilds().create("Owls", ada.id()).orElseThrow();
        database.ignores().set(ada.id(), "Trudy", true);
        database.mutes().set(new Mute("Trudy", NOW, null));
        OfflineWhisperTable.OfflineWhisper letter = database.offlineWhispers()
                .add(
                        ada.id(),
                        Wire.ChatLine.newBuilder()
                                .addParts(ChatLineSyntax.words("九"))
                                .build(),
                        0)
                .orElseThrow();
        Path file = folder.resolve("backup.db");
        database.backUpTo(file);
        byte[] written = Files.readAllBytes(file);

        try (Database backup = Database.ofBackup(file);
                Database restored = Database.at(databases.freshUrl(kind()))) {
            restored.restoreFrom(backup);

            assertEquals(database.accounts().all(), restored.accounts().all());
            assertEquals(database.bans().all(NOW), restored.bans().all(NOW));
            assertEquals(
                    IN_TOWN, TestSaves.claim(restored, ada.id()).orElseThrow().saved());
            assertEquals(Optional.of(guild), restored.guilds().of(ada.id()));
            assertEquals(List.of("Trudy"), restored.ignores().of(ada.id()));
            assertEquals(List.of(new Mute("Trudy", NOW, null)), restored.mutes().all());
            assertTrue(restored.sessions().isValid(ada.id(), "session hash", NOW));
            assertEquals(List.of(letter), restored.offlineWhispers().waitingFor(ada.id()));
            assertFails("already has accounts", () -> restored.restoreFrom(backup));
        }
        assertFails("overwrites nothing", () -> database.backUpTo(file));
        assertArrayEquals(written, Files.readAllBytes(file));
    }

    Account create(String name) throws StoreException {
        return database.accounts()
                .create(name, "hash", AccountSession.usedAt("session hash", NOW))
                .orElseThrow();
    }

    PlayerClaim claim(Account account) throws StoreException {
        return TestSaves.claim(database, account.id()).orElseThrow();
    }

    /** Their ids run from 1, and their fencing tokens are 0. */
    void createMany(int count) throws SQLException {
        TestDatabases.execute(
                url,
                "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < " + count + ")"
                        + " INSERT INTO accounts (id, name, name_key, created_ms) SELECT i, 'p' || i, 'p' || i, 0 FROM n");
        TestDatabases.execute(url, "INSERT INTO players (account_id, epoch) SELECT id, 0 FROM accounts");
    }

    public static String assertFails(String expected, Executable call) {
        String message = assertThrows(StoreException.class, call).getMessage();
        assertTrue(message.contains(expected), message);
        return message;
    }

    @Test
    void guildKeepsItsOrderAndEndsWithItsLastMember() throws Exception {
        GuildTable guilds = database.guilds();
        Account ada = create("Ada");
        Account bo = create("Bo");
        Guild owls = guilds.create("Owls'; --", bo.id()).orElseThrow();

        assertEquals(Optional.empty(), guilds.create("OWLS'; --", ada.id()));
        assertEquals(
                List.of("Bo", "Ada"),
                List.copyOf(
                        guilds.join(owls.id(), ada.id()).orElseThrow().members().values()));
        assertEquals(Optional.empty(), guilds.create("Larks", ada.id()));
        assertTrue(guilds.leave(owls.id(), bo.id()));
        database.accounts().delete(ada);
        assertEquals(
                "owls'; --", guilds.create("owls'; --", bo.id()).orElseThrow().name());
    }

    @Test
    void firstFormatIsUpgradedWhole() throws Exception {
        database.close();
        url = DatabaseFormat2Test.withFormat(databases.freshUrl(kind()), 1);
        TestDatabases.execute(url, "INSERT INTO accounts VALUES (7, 'Ada', 'ada', 'hash', NULL, 0)");
        TestDatabases.execute(url, "INSERT INTO players VALUES (7, 1, 'town', 1500, -2000, 3, '{\"gold\":\"7\"}')");

        database = Database.existingAt(url);

        var ada = new Account(7, "Ada", "hash", Set.of(), Instant.EPOCH);
        assertEquals(List.of(ada), database.accounts().all());
        assertEquals(IN_TOWN, claim(ada).saved());
        assertTrue(database.guilds().create("Owls", ada.id()).isPresent());
    }
}
