package dev.ninegrid.server.store;

import static dev.ninegrid.server.store.StoreContract.assertFails;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.ninegrid.server.store.sql.StoreException;
import dev.ninegrid.server.store.world.DamagedRowException;
import dev.ninegrid.server.store.world.MailTable;
import dev.ninegrid.server.store.world.SavedWorldInspector;
import dev.ninegrid.server.store.world.ServerTable;
import dev.ninegrid.server.store.world.WorldCommit;
import dev.ninegrid.server.store.world.ZoneAddress;
import dev.ninegrid.server.store.world.ZoneClaim;
import dev.ninegrid.server.store.world.ZoneSave;
import dev.ninegrid.server.testing.database.TestChest;
import dev.ninegrid.server.testing.database.TestDatabases;
import dev.ninegrid.server.testing.database.TestDatabases.Kind;
import dev.ninegrid.server.testing.database.TestSaves;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Backups of zones, units and messages, from and to each kind of database. */
@Tag("slow")
class SavedWorldBackupTest {
    @TempDir
    Path folder;

    private TestDatabases databases;

    @BeforeEach
    void open() {
        databases = new TestDatabases(folder);
    }

    @AfterEach
    void close() throws SQLException {
        databases.close();
    }

    private Path backUp(Database database) throws StoreException {
        Path file = folder.resolve(UUID.randomUUID() + ".db");
        database.backUpTo(file);
        return file;
    }

    private Database restored(Path file, Kind kind) throws Exception {
        Database database = Database.at(databases.freshUrl(kind));
        try (Database backup = Database.ofBackup(file)) {
            database.restoreFrom(backup);
        }
        return database;
    }

    private static List<Long> messageNumbers(TestChest chest) throws StoreException {
        return chest.database().messages().after(chest.ada(), "game", 0, Integer.MAX_VALUE).stream()
                .map(MailTable.WaitingMessage::number)
                .toList();
    }

    private static Set<Integer> refusedOf(Database database, WorldCommit commit) throws StoreException {
        return database.commits()
                .write(List.of(commit), TestSaves.SERVER, TestSaves.OUTBOX)
                .refused();
    }

    @ParameterizedTest
    @CsvSource({"SQLITE,SQLITE", "SQLITE,POSTGRES", "POSTGRES,SQLITE", "PGBOUNCER,PGBOUNCER"})
    void backupIsOneMomentOfPlayersZonesUnitsAndMessages(Kind from, Kind to) throws Exception {
        try (Database source = Database.at(databases.freshUrl(from))) {
            TestChest live = TestChest.claim(source);
            live.loot(1);
            var done = new AtomicBoolean();
            var looting = CompletableFuture.runAsync(() -> {
                try {
                    for (int coins = 2; !done.get(); coins++) {
                        live.loot(coins);
                    }
                } catch (StoreException failure) {
                    throw new UncheckedIOException(failure);
                }
            });
            Path file;
            try {
                file = backUp(source);
            } finally {
                done.set(true);
                looting.join();
            }

            try (Database database = restored(file, to)) {
                int coins = TestChest.coinsOfAda(database);
                TestChest chest = TestChest.claim(database);
                assertEquals(source.stamp().world(), database.stamp().world());
                assertEquals(
                        List.of(TestChest.chestWith(TestChest.COINS - coins)),
                        chest.zone().units());
                assertEquals(
                        Map.of("attribute.looted", "i" + coins), chest.zone().data());
                assertEquals(coins, messageNumbers(chest).size());

                chest.loot(coins + 1);
                assertEquals(coins + 1L, messageNumbers(chest).get(coins));
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void noClaimFromBeforeARestoreCanWrite(Kind kind) throws Exception {
        try (Database source = Database.at(databases.freshUrl(kind))) {
            TestChest before = TestChest.claim(source);
            before.loot(1);
            Path file = backUp(source);
            TestChest after = TestChest.claim(source);

            try (Database first = restored(file, kind);
                    Database second = restored(file, kind)) {
                first.servers().register(TestSaves.SERVER);
                assertEquals(0, first.savedWorld().zones().get(0).holder());
                assertEquals(ServerTable.ServerRequests.NONE, first.servers().poll(TestSaves.SERVER, "game"));
                TestChest inFirst = TestChest.claim(first);
                TestChest.claim(second);

                for (TestChest stale : List.of(before, after, inFirst)) {
                    assertEquals(Set.of(0), refusedOf(second, stale.looted(2)));
                }
                assertEquals(1, TestChest.coinsOfAda(second));
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void damagedRowsStopNeitherBackupNorRestore(Kind kind) throws Exception {
        String url = databases.freshUrl(Kind.SQLITE);
        try (Database source = Database.at(url)) {
            TestChest chest = TestChest.claim(source);
            chest.loot(1);
            long zone = chest.zone().id();
            for (String edit : List.of(
                    "UPDATE players SET data = '{broken', x = 'left', y = 1e30, map = x'610062'",
                    "INSERT INTO units VALUES (" + zone + ", 8, 'chest', '', 1.5, 0, 0, x'ff00')",
                    "INSERT INTO units VALUES (404, 1, 'chest', '', 0, 0, 0, '{}')",
                    "INSERT INTO messages VALUES (404, 'game', 1, '')")) {
                TestDatabases.execute(url, edit);
            }

            try (Database database = restored(backUp(source), kind)) {
                assertThrows(DamagedRowException.class, () -> TestSaves.claim(database, chest.ada()));
                ZoneClaim claim = TestChest.claim(database, TestChest.ADDRESS);
                assertEquals(List.of(TestChest.chestWith(TestChest.COINS - 1)), claim.units());
                assertEquals(8, claim.lastUnitId());
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void restoreGoesWhereAServerHasOnlyStartedButNotOverSavedZones(Kind kind) throws Exception {
        String url = databases.freshUrl(kind);
        try (Database source = Database.inMemory();
                Database target = Database.at(url)) {
            TestChest.claim(source).loot(1);
            TestChest.claim(target, TestChest.ADDRESS);

            target.restoreFrom(source);

            assertEquals(1, TestChest.coinsOfAda(target));
            target.accounts().delete(target.accounts().find("Ada").orElseThrow());
            assertFails("already has zones", () -> target.restoreFrom(source));
        }
    }

    @ParameterizedTest
    @EnumSource
    void deletedAccountLeavesNoMessages(Kind kind) throws Exception {
        try (Database database = Database.at(databases.freshUrl(kind))) {
            TestChest chest = TestChest.claim(database);
            chest.loot(1);
            assertEquals(List.of(1L), messageNumbers(chest));

            database.accounts().delete(database.accounts().find("Ada").orElseThrow());

            assertEquals(List.of(), messageNumbers(chest));
        }
    }

    @ParameterizedTest
    @EnumSource
    void privateInstanceExpiresAWeekAfterItsLastCommit(Kind kind) throws Exception {
        String url = databases.freshUrl(kind);
        try (Database database = Database.at(url)) {
            TestChest.claim(database).loot(1);
            var claims = new ArrayList<ZoneClaim>();
            for (String key : List.of("left", "played in")) {
                claims.add(TestChest.claim(database, new ZoneAddress("game", "cave", key, 1, List.of())));
            }
            TestDatabases.execute(
                    url,
                    "UPDATE zones SET data = '{}', used_ms = used_ms - "
                            + Duration.ofDays(8).toMillis());
            assertEquals(0, database.zones().deletePrivateOlderThan(Duration.ofDays(7)));

            ZoneClaim played = claims.get(1);
            var last = new ZoneSave(
                    played.id(), played.fencingToken(), null, List.of(), Set.of(), Set.of(), ZoneSave.AfterSave.CLOSES);
            assertEquals(Set.of(), refusedOf(database, new WorldCommit(List.of(), List.of(last), List.of())));
            database.servers().remove(TestSaves.SERVER);
            database.zones().deletePrivateOlderThan(Duration.ofDays(7));

            assertEquals(
                    List.of("played in", ""),
                    database.savedWorld().zones().stream()
                            .map(SavedWorldInspector.ZoneRow::key)
                            .toList());
        }
    }

    @ParameterizedTest
    @EnumSource
    void mapWhoseNameChangesInLetterCaseKeepsItsZone(Kind kind) throws Exception {
        try (Database database = Database.at(databases.freshUrl(kind))) {
            TestChest.claim(database).loot(1);

            ZoneClaim claim = TestChest.claim(database, new ZoneAddress("game", "Town", "", 1, List.of()));

            assertEquals(List.of(TestChest.chestWith(TestChest.COINS - 1)), claim.units());
        }
    }
}
