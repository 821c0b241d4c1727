package dev.ninegrid.server.store;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.server.store.account.Account;
import dev.ninegrid.server.store.account.AccountSession;
import dev.ninegrid.server.store.account.AccountTable;
import dev.ninegrid.server.store.admin.Ban;
import dev.ninegrid.server.store.admin.LinkedAddressRestriction;
import dev.ninegrid.server.store.admin.ModerationTarget;
import dev.ninegrid.server.store.admin.Mute;
import dev.ninegrid.server.store.sql.SchemaVersion;
import dev.ninegrid.server.testing.database.TestDatabases;
import dev.ninegrid.server.testing.database.TestSaves;
import java.net.InetAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.flywaydb.core.Flyway;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A database of format 2, whose names were never checked for looking alike, opens whole. */
class DatabaseFormat2Test {
    private static final Instant NOW = Instant.parse("2030-01-01T00:00:00Z");
    private static final InetAddress HERE = InetAddress.getLoopbackAddress();
    private static final String CYRILLIC_ADA = "\u0410da";

    @TempDir
    Path folder;

    private TestDatabases databases;

    @BeforeEach
    void open() {
        databases = new TestDatabases(folder);
    }

    @AfterEach
    void close() throws Exception {
        databases.close();
    }

    @ParameterizedTest
    @EnumSource
    void databaseIsUpgraded(TestDatabases.Kind kind) throws Exception {
        try (Database database = Database.existingAt(format2(kind))) {
            assertWhole(database);
        }
    }

    @ParameterizedTest
    @EnumSource
    void backupIsRestored(TestDatabases.Kind kind) throws Exception {
        Path file = Path.of(format2(TestDatabases.Kind.SQLITE).substring("jdbc:sqlite:".length()));
        try (Database backup = Database.ofBackup(file);
                Database database = Database.at(databases.freshUrl(kind))) {
            assertEquals(List.of(), database.accounts().lookingLike("Ada"));
            database.restoreFrom(backup);
            assertWhole(database);
        }
    }

    @ParameterizedTest
    @EnumSource
    void skeletonsOfAnotherVersionAreComputedAgain(TestDatabases.Kind kind) throws Exception {
        String url = format2(kind);
        try (Database database = Database.at(url)) {
            database.accounts().lookingLike("Ada");
        }
        TestDatabases.execute(url, "UPDATE skeletons SET version = 'older', skeleton = 'x' || skeleton");

        try (Database database = Database.at(url)) {
            assertEquals(2, database.accounts().lookingLike("Ada").size());
            assertEquals(List.of(), database.accounts().lookingLike("xAda"));
        }
    }

    @ParameterizedTest
    @EnumSource
    void ofLookAlikesThatRegisterAtOnceOneSucceeds(TestDatabases.Kind kind) throws Exception {
        String url = format2(kind);
        ExecutorService threads = Executors.newFixedThreadPool(2);
        try (Database one = Database.at(url);
                Database other = Database.at(url)) {
            for (int round = 0; round < 20; round++) {
                String suffix = " " + round;
                threads.invokeAll(List.<Callable<Optional<Account>>>of(
                        () -> one.accounts().create("Bo" + suffix, null, null),
                        () -> other.accounts().create("B\u043E" + suffix, null, null)));
                assertEquals(1, one.accounts().lookingLike("Bo" + suffix).size());
            }
        } finally {
            threads.shutdown();
        }
    }

    @ParameterizedTest
    @EnumSource
    void bansAndMutesOfFormat2CanFollowTheirPlayers(TestDatabases.Kind kind) throws Exception {
        InetAddress home = InetAddress.getByName("2001:db8::7");
        try (Database database = Database.at(format2(kind))) {
            database.recentPlayers().record("L\u043Eud", home, NOW);
            LinkedAddressRestriction link =
                    database.recentPlayers().linkFor("Loud", NOW).orElseThrow();
            database.mutes().set(new Mute("Loud", NOW.plusSeconds(60), link));
            database.mutes().inherit("Quiet", home, NOW);
            database.bans().add(new Ban(ModerationTarget.name("Mallory"), "", null, link));
            database.bans().add(new Ban(ModerationTarget.name("Mallory"), "a better reason", null));

            assertEquals(NOW.plusSeconds(60), Mute.endFor(database.mutes().all(), "Quiet", HERE, true));
            assertTrue(database.bans().coversGuestOrNewAccount("Bo", InetAddress.getByName("2001:db8::8"), NOW));
            assertTrue(database.bans().remove(link.address()));
            assertTrue(database.mutes().lift("Loud"));
            assertFalse(database.bans().coversGuestOrNewAccount("Bo", home, NOW));
            assertEquals(List.of(), database.mutes().all());
            database.recentPlayers().prune(NOW.plus(Duration.ofDays(1)));
            assertEquals(Optional.empty(), database.recentPlayers().addressOf("Loud", NOW));
        }
    }

    private static void assertWhole(Database database) throws Exception {
        AccountTable accounts = database.accounts();
        assertEquals(1, accounts.find("ADA").orElseThrow().id());
        assertEquals(2, accounts.find(CYRILLIC_ADA).orElseThrow().id());
        assertEquals("town", TestSaves.claim(database, 2).orElseThrow().saved().map());
        assertEquals("Owls", database.guilds().of(1).orElseThrow().name());
        assertEquals("\u041Ewls", database.guilds().of(2).orElseThrow().name());
        assertEquals(List.of(CYRILLIC_ADA), database.ignores().of(1));
        assertEquals(Optional.empty(), database.guilds().create("0wls", 3));
        assertTrue(database.bans().coversGuestOrNewAccount("M\u0430llory.", HERE, NOW));
        assertEquals(Instant.ofEpochMilli(5), Mute.endFor(database.mutes().all(), "Loud.", HERE, false));

        assertTrue(database.sessions().isValid(1, "playing", NOW));
        database.sessions().startUndated(NOW);
        assertFalse(database.sessions().isValid(1, "playing", NOW.plus(AccountSession.LIFETIME)));
        assertTrue(database.sessions().begin(accounts.find("Ada").orElseThrow(), AccountSession.usedAt("next", NOW)));
        assertTrue(database.sessions().isValid(1, "playing", NOW));
        database.sessions().enter(1, AccountSession.usedAt("next", NOW));
        assertFalse(database.sessions().isValid(1, "playing", NOW));

        accounts.delete(accounts.find("Ada").orElseThrow());
        assertEquals(Optional.empty(), accounts.create("Ada", null, null));
        accounts.delete(accounts.find(CYRILLIC_ADA).orElseThrow());
        assertTrue(accounts.create("Ada", null, null).isPresent());
    }

    /** Gives an empty database the tables of an earlier format, and returns its URL. */
    static String withFormat(String url, int format) {
        Flyway.configure()
                .dataSource(TestDatabases.direct(url), null, null)
                .table(SchemaVersion.HISTORY)
                .locations("classpath:dev/ninegrid/server/store/migrations")
                .target(Integer.toString(format))
                .load()
                .migrate();
        return url;
    }

    private String format2(TestDatabases.Kind kind) throws Exception {
        String url = withFormat(databases.freshUrl(kind), 2);
        for (String rows : List.of(
                "accounts VALUES (1, 'Ada', 'ada', 'hash', 'playing', 0), (2, '\u0410da', '\u0430da', 'hash', NULL, 0), (3, 'Cy', 'cy', NULL, NULL, 0)",
                "players VALUES (2, 4, 'town', 1, 2, 3, '{}')",
                "guilds VALUES (1, 'Owls', 'owls'), (2, '\u041Ewls', '\u043Ewls')",
                "guild_members VALUES (1, 1, 1), (2, 2, 1)",
                "ignores VALUES (1, '\u0430da', '\u0410da')",
                "bans VALUES ('name:mallory', 'Mallory', 'spam', NULL)",
                "mutes VALUES ('loud', 5)")) {
            TestDatabases.execute(url, "INSERT INTO " + rows);
        }
        return url;
    }
}
