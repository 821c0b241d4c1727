package dev.ninegrid.server.store;

import static dev.ninegrid.server.store.StoreContract.assertFails;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.ninegrid.server.saving.UnsavedChanges;
import dev.ninegrid.server.store.sql.StoreException;
import dev.ninegrid.server.testing.database.TestChest;
import dev.ninegrid.server.testing.database.TestDatabases;
import dev.ninegrid.server.testing.database.TestDatabases.Kind;
import dev.ninegrid.server.testing.database.TestSaves;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A database that is missing, emptied or replaced, at a start and under a running server. */
@Tag("slow")
class ReplacedDatabaseTest {
    private static final String OPEN_FILES_STAY = "Windows lets nobody move or delete a database file that is open.";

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

    private Path data() {
        return folder.resolve("data");
    }

    private Database start(String url) throws StoreException {
        return new DatabaseLocation(data(), url).openForServer();
    }

    private void play(String url) throws StoreException {
        try (Database database = start(url)) {
            TestChest.claim(database).loot(5);
        }
    }

    /** As {@code rm ninegrid.db*} does, or dropping the schema and creating it anew. */
    private void wipe(String url) throws Exception {
        if (url.startsWith("jdbc:sqlite:")) {
            for (String suffix : List.of("", "-wal", "-shm", "-lock")) {
                Files.deleteIfExists(Path.of(url.substring("jdbc:sqlite:".length()) + suffix));
            }
        } else {
            String schema = url.substring(url.lastIndexOf('=') + 1);
            TestDatabases.execute(url, "DROP SCHEMA %1$s CASCADE; CREATE SCHEMA %1$s".formatted(schema));
        }
    }

    private static void move(Path from, Path to, String... suffixes) throws IOException {
        for (String suffix : suffixes) {
            Files.move(Path.of(from + suffix), Path.of(to + suffix));
        }
    }

    private Path backUp(Database database) throws StoreException {
        Path file = folder.resolve(UUID.randomUUID() + ".db");
        database.backUpTo(file);
        return file;
    }

    private void restore(Path file, Path dataFolder, String url) throws IOException {
        try (Database backup = Database.ofBackup(file)) {
            new DatabaseLocation(dataFolder, url).restore(backup, target -> {}).close();
        }
    }

    private Path keepUnsaved(TestChest chest, int coins) throws IOException {
        return new UnsavedChanges(
                        chest.database().stamp(), TestSaves.SERVER, TestSaves.OUTBOX, List.of(chest.looted(coins)))
                .writeIn(data());
    }

    private static Path idFileIn(String refusal) {
        return Path.of(refusal.substring(refusal.lastIndexOf("delete ") + "delete ".length(), refusal.length() - 1));
    }

    @ParameterizedTest
    @EnumSource
    void startRefusesAWipedDatabaseUntilANewWorldIsAskedFor(Kind kind) throws Exception {
        String url = databases.freshUrl(kind);
        play(url);
        wipe(url);

        String refusal = assertFails("although a world has been played in it", () -> start(url));
        assertFails("although a world", () -> new DatabaseLocation(data(), url).openOrCreate());
        assertFails(kind == Kind.SQLITE ? "There is no" : "is empty", () -> Database.existingAt(url));

        Files.delete(idFileIn(refusal));
        try (Database database = start(url)) {
            assertEquals(List.of(), database.accounts().all());
        }
    }

    @ParameterizedTest
    @EnumSource
    void startRefusesAnotherWorldOfAnyFormat(Kind kind) throws Exception {
        String url = databases.freshUrl(kind);
        play(url);
        wipe(url);

        DatabaseFormat2Test.withFormat(url, 2);
        assertFails("holds another world", () -> start(url));
        assertThrows(SQLException.class, () -> TestDatabases.execute(url, "SELECT * FROM zones"));

        Database.at(url).close();
        assertFails("holds another world", () -> start(url));
        assertFails("holds another world", () -> new DatabaseLocation(data(), url).openExisting());
    }

    @ParameterizedTest
    @EnumSource
    void emptiedTablesAreNoticed(Kind kind) throws Exception {
        String url = databases.freshUrl(kind);
        try (Database database = start(url)) {
            TestChest chest = TestChest.claim(database);
            for (String table : List.of("accounts", "zones", "world")) {
                TestDatabases.execute(url, "DELETE FROM " + table);
            }
            assertFails("emptied while in use", () -> chest.loot(1));
        }
        assertFails("has been emptied", () -> start(url));
    }

    @Test
    void truncatedFileIsRefusedAndItsLogIsKept() throws Exception {
        play(null);
        Files.write(data().resolve("ninegrid.db"), new byte[0]);
        Path log = Files.writeString(data().resolve("ninegrid.db-wal"), "the last commits");

        assertFails("is empty, although", () -> start(null));

        assertEquals("the last commits", Files.readString(log));
    }

    @Test
    void damagedIdFileIsNamed() throws Exception {
        play(null);
        Path file = data().resolve("world.id");
        Files.writeString(file, Files.readString(file).strip() + "\r\n");
        start(null).close();

        Files.writeString(file, "");
        assertFails(file + " should hold the id", () -> start(null));
    }

    @ParameterizedTest
    @EnumSource
    void folderMayMoveAndServeOtherDatabases(Kind kind) throws Exception {
        play(null);
        play(databases.freshUrl(kind));
        Path moved = Files.move(data(), folder.resolve("moved"));

        try (Database database = new DatabaseLocation(moved, null).openForServer()) {
            assertEquals(5, TestChest.coinsOfAda(database));
        }
        Files.delete(moved.resolve("ninegrid.db"));
        assertFails(
                "is missing",
                () -> new DatabaseLocation(moved, "jdbc:sqlite:" + moved.resolve("ninegrid.db")).openForServer());
    }

    @Test
    void databaseElsewhereNeedsNoDataFolder() throws Exception {
        Files.writeString(data(), "in the way");
        try (Database database = start(databases.freshUrl(Kind.SQLITE))) {
            TestChest.claim(database).loot(1);
            assertEquals(1, TestChest.coinsOfAda(database));
        }
    }

    @ParameterizedTest
    @EnumSource
    void runningServerWritesNothingToARestoredCopyAndNeitherDoesItsUnsavedFile(Kind kind) throws Exception {
        assumeFalse(kind == Kind.SQLITE && OS.WINDOWS.isCurrentOs(), OPEN_FILES_STAY);
        String url = databases.freshUrl(kind);
        Path unsaved;
        try (Database database = start(url)) {
            TestChest chest = TestChest.claim(database);
            chest.loot(5);
            Path backup = backUp(database);
            wipe(url);

            assertFails(
                    "deleted, moved or emptied while in use",
                    () -> database.orders().take());
            assertFails("deleted, moved or emptied while in use", () -> chest.loot(6));

            restore(backup, data(), url);
            assertFails("replaced while in use", () -> chest.loot(6));
            unsaved = keepUnsaved(chest, 6);
        }
        try (Database database = start(url)) {
            UnsavedChanges.recover(data(), database);
            assertEquals(5, TestChest.coinsOfAda(database));
            assertTrue(Files.exists(Path.of(unsaved + ".refused")));
        }
    }

    @ParameterizedTest
    @EnumSource
    void unsavedFileWaitsForItsOwnWorld(Kind kind) throws Exception {
        String url = databases.freshUrl(kind);
        try (Database database = start(url)) {
            keepUnsaved(TestChest.claim(database), 6);
        }
        try (Database other = start(databases.freshUrl(kind))) {
            long ada = TestChest.claim(other).ada();
            UnsavedChanges.recover(data(), other);
            assertEquals(List.of(), other.messages().after(ada, "game", 0, 10));
        }
        try (Database database = start(url)) {
            UnsavedChanges.recover(data(), database);
            assertEquals(6, TestChest.coinsOfAda(database));
        }
    }

    /** As when an older dump is loaded, or a standby that lags takes over. */
    @ParameterizedTest
    @EnumSource
    void olderStateOfTheSameDatabaseTakesNoChanges(Kind kind) throws Exception {
        String url = databases.freshUrl(kind);
        try (Database database = start(url)) {
            TestChest chest = TestChest.claim(database);
            chest.loot(4);
            TestDatabases.execute(url, "CREATE TABLE dump AS SELECT * FROM writers");
            chest.loot(5);
            TestDatabases.execute(url, "DELETE FROM writers");
            TestDatabases.execute(url, "INSERT INTO writers SELECT * FROM dump");

            assertFails("gone back to an older state", () -> chest.loot(6));
            keepUnsaved(chest, 6);
        }
        try (Database database = start(url)) {
            UnsavedChanges.recover(data(), database);
            assertEquals(5, TestChest.coinsOfAda(database));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "-wal"})
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = OPEN_FILES_STAY)
    void fileThatIsMovedAwayIsWrittenAgainOnceItIsBack(String suffix) throws Exception {
        Path file = data().resolve("ninegrid.db");
        try (Database database = start(null)) {
            TestChest chest = TestChest.claim(database);
            move(file, folder.resolve("aside.db"), suffix);
            assertFails("deleted, moved or emptied", () -> chest.loot(5));

            move(folder.resolve("aside.db"), file, suffix);
            chest.loot(5);
            assertEquals(5, TestChest.coinsOfAda(database));
        }
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = OPEN_FILES_STAY)
    void fileThatIsPutBackAfterTheStopLosesNothing() throws Exception {
        Path file = data().resolve("ninegrid.db");
        try (Database database = start(null)) {
            TestChest chest = TestChest.claim(database);
            chest.loot(5);
            move(file, folder.resolve("aside.db"), "", "-wal", "-shm");
            keepUnsaved(chest, 6);
        }
        move(folder.resolve("aside.db"), file, "", "-wal", "-shm");

        try (Database database = start(null)) {
            assertEquals(5, TestChest.coinsOfAda(database));
            UnsavedChanges.recover(data(), database);
            assertEquals(6, TestChest.coinsOfAda(database));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"nothing", "text", "backup"})
    void fileThatIsOverwrittenInPlaceIsNoticed(String content) throws Exception {
        try (Database database = start(null)) {
            TestChest chest = TestChest.claim(database);
            chest.loot(5);
            byte[] bytes = switch (content) {
                case "nothing" -> new byte[0];
                case "text" -> "Some other file".repeat(100).getBytes(UTF_8);
                default -> Files.readAllBytes(backUp(database));
            };

            Files.write(data().resolve("ninegrid.db"), bytes);

            assertFails("emptied or overwritten while in use", () -> chest.loot(6));
        }
    }

    @ParameterizedTest
    @EnumSource
    void restoreOfAnotherWorldMakesThatTheFoldersOwn(Kind kind) throws Exception {
        String url = databases.freshUrl(kind);
        play(url);
        wipe(url);
        try (Database other = Database.inMemory()) {
            TestChest.claim(other).loot(9);
            restore(backUp(other), data(), url);
        }
        try (Database database = start(url)) {
            assertEquals(9, TestChest.coinsOfAda(database));
        }
    }
}
