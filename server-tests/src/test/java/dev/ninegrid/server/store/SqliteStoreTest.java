package dev.ninegrid.server.store;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.server.store.world.PlayerSave;
import dev.ninegrid.server.store.world.SavedPlayer;
import dev.ninegrid.server.testing.database.TestDatabases;
import dev.ninegrid.server.testing.database.TestSaves;
import dev.ninegrid.world.Position;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SqliteStoreTest extends StoreContract {
    @Override
    TestDatabases.Kind kind() {
        return TestDatabases.Kind.SQLITE;
    }

    @Override
    String readOnlyUrl() throws Exception {
        Path file = folder.resolve("read-only.db");
        Database.at("jdbc:sqlite:" + file).close();
        // Permissions would not stop root. A write version from the future stops anyone.
        byte[] bytes = Files.readAllBytes(file);
        bytes[18] = 3;
        return "jdbc:sqlite:" + Files.write(file, bytes);
    }

    @Test
    void fullDatabaseSavesNoneOfABatchAndGoesOn() throws Exception {
        createMany(20);
        var hoard = new SavedPlayer("town", new Position(0, 0), 0, Map.of("bag", "x".repeat(60_000)));
        try (Database small = Database.at(TestDatabases.withOption(url, "max_page_count=60"))) {
            List<PlayerSave> tooMuch = IntStream.rangeClosed(1, 20)
                    .mapToObj(id -> TestSaves.of(id, 0, hoard))
                    .toList();

            assertFails("is full", () -> TestSaves.write(small, tooMuch));

            assertNull(TestSaves.claim(small, 1).orElseThrow().saved());
            assertEquals(List.of(), TestSaves.write(small, List.of(TestSaves.of(2, 0, IN_TOWN))));
        }
        assertEquals(IN_TOWN, TestSaves.claim(database, 2).orElseThrow().saved());
    }

    @Test
    void newerFileStaysByteForByteEvenWithALogLeftByACrash() throws Exception {
        database.check();
        TestDatabases.execute(url, "UPDATE ninegrid_schema_history SET version = '99'");
        Path crashed = Files.createDirectory(folder.resolve("crashed"));
        String live = url.substring("jdbc:sqlite:".length());
        Path file = Files.copy(Path.of(live), crashed.resolve("ninegrid.db"));
        Path log = Files.copy(Path.of(live + "-wal"), crashed.resolve("ninegrid.db-wal"));
        byte[] fileBefore = Files.readAllBytes(file);
        byte[] logBefore = Files.readAllBytes(log);

        assertFails("format 99", () -> Database.inFolder(crashed));
        assertFails("format 99", () -> Database.ofBackup(file));

        assertArrayEquals(fileBefore, Files.readAllBytes(file));
        assertArrayEquals(logBefore, Files.readAllBytes(log));
    }

    @ParameterizedTest
    @ValueSource(strings = {"x", "Dear diary, this is no database."})
    void otherFileIsLeftAlone(String text) throws Exception {
        Path file = Files.writeString(folder.resolve(Database.FILE_NAME), text);

        assertFails("not a Ninegrid database", () -> Database.inFolder(folder));
        assertFails("cannot be created", () -> Database.inFolder(file));

        assertEquals(text, Files.readString(file));
    }

    @Test
    void folderAndBackupAreTheOwnersOnly() throws Exception {
        Assumptions.assumeTrue(
                folder.getFileSystem().supportedFileAttributeViews().contains("posix"));
        Path data = folder.resolve("what? 100% #1");
        try (Database own = Database.inFolder(data)) {
            own.check();
            own.backUpTo(data.resolve("backup"));

            assertEquals("rwx------", PosixFilePermissions.toString(Files.getPosixFilePermissions(data)));
            for (String name : List.of("ninegrid.db", "ninegrid.db-wal", "backup")) {
                assertEquals(
                        "rw-------", PosixFilePermissions.toString(Files.getPosixFilePermissions(data.resolve(name))));
            }
        }
    }

    @Test
    void backupThatFailsLeavesNothing() throws Exception {
        Path backups = Files.createDirectory(folder.resolve("backups"));
        TestDatabases.execute(url, "DROP TABLE bans");

        assertFails(database + " is damaged", () -> database.backUpTo(backups.resolve("today.db")));

        try (Stream<Path> files = Files.list(backups)) {
            assertEquals(List.of(), files.toList());
        }
    }

    @Test
    void backupKnowsEveryTable() throws Exception {
        var tables = new HashSet<String>();
        try (Connection connection = DriverManager.getConnection(url);
                ResultSet rows = connection.getMetaData().getTables(null, null, null, new String[] {"TABLE"})) {
            while (rows.next()) {
                tables.add(rows.getString("TABLE_NAME"));
            }
        }
        tables.removeAll(DatabaseBackups.TABLES);

        assertEquals(
                Set.of(
                        "orders",
                        "recent_players",
                        "skeletons",
                        "servers",
                        "outboxes",
                        "world",
                        "writers",
                        "write_checks",
                        "ninegrid_schema_history"),
                tables);
    }

    @Test
    void databasesInMemoryAreSeparate() throws Exception {
        try (Database one = Database.inMemory();
                Database other = Database.inMemory()) {
            one.accounts().create("Ada", null, null);

            assertTrue(one.accounts().find("Ada").isPresent());
            assertEquals(List.of(), other.accounts().all());
        }
    }
}
