package dev.ninegrid.server.store;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jdbi.v3.core.Handle;

/** Copies all that lasts from one database to another, of either kind. A backup is such a copy in an SQLite file. */
final class Backups {
    // Each comes after those that it refers to. Orders and recent players are for the moment, and skeletons
    // are computed, so those stay behind.
    static final List<String> TABLES = List.of(
            "accounts",
            "sessions",
            "roles",
            "players",
            "bans",
            "guilds",
            "guild_members",
            "ignores",
            "mutes",
            "letters",
            "zones",
            "units",
            "mailboxes",
            "messages");

    private static final int ROWS_AT_A_TIME = 500;

    private Backups() {}

    static void write(Sql source, Path file) throws StoreException {
        if (Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
            throw new StoreException(file + " exists, and a backup overwrites nothing. Choose another name.");
        }
        try {
            Path draft = PrivateFiles.createDraftOf(file);
            List<Path> leftovers = List.of(draft, Path.of(draft + "-journal"));
            // Ctrl+C runs no finally block.
            leftovers.forEach(leftover -> leftover.toFile().deleteOnExit());
            try {
                try (Sql copy = Sql.open(SqliteBackend.inDraft(draft, "backup " + file), true)) {
                    copy(source, copy);
                }
                Files.move(draft, file);
            } finally {
                for (Path leftover : leftovers) {
                    Files.deleteIfExists(leftover);
                }
            }
        } catch (StoreException explained) {
            throw explained;
        } catch (IOException failure) {
            throw PrivateFiles.cannotWrite(file, failure);
        }
    }

    /** Reads it into memory, where an older format can be upgraded without a change to the file. */
    static Sql read(Path file) throws StoreException {
        if (!Files.isRegularFile(file)) {
            throw new StoreException("There is no file " + file + ". Give one that 'ninegrid admin backup' wrote.");
        }
        SqliteBackend memory = SqliteBackend.inMemory("backup " + file);
        try {
            memory.load(file);
        } catch (SQLException failure) {
            memory.close();
            throw Fault.explain(memory.name(), failure);
        } catch (StoreException refused) {
            memory.close();
            throw refused;
        }
        return Sql.open(memory, true);
    }

    /** All or nothing, and only into an empty database. */
    static void copy(Sql source, Sql target) throws StoreException {
        target.write(to -> {
            to.execute(Database.WRITE_CHECK);
            for (String table : TABLES) {
                if (to.createQuery("SELECT 1 FROM " + table + " LIMIT 1")
                        .mapTo(int.class)
                        .findOne()
                        .isPresent()) {
                    throw new StoreException(
                            "The %s already has %s, and is left alone. Restore into a new folder or an empty database."
                                    .formatted(target.backend().name(), table));
                }
            }
            return source.snapshot(from -> {
                int rows = 0;
                for (String table : TABLES) {
                    rows += copyTable(table, from, to, target.backend().name());
                }
                return rows;
            });
        });
    }

    private static int copyTable(String table, Handle from, Handle to, String targetName) throws StoreException {
        int copied = 0;
        var chunk = new ArrayList<Map<String, Object>>();
        try (var rows = from.createQuery("SELECT * FROM " + table)
                .setFetchSize(ROWS_AT_A_TIME)
                .mapToMap()
                .iterator()) {
            while (rows.hasNext()) {
                chunk.add(rows.next());
                if (chunk.size() == ROWS_AT_A_TIME || !rows.hasNext()) {
                    insert(table, chunk, to, targetName);
                    copied += chunk.size();
                    chunk.clear();
                }
            }
        }
        return copied;
    }

    // Plain JDBC, whose failures are not taken for the source's, and whose nulls need no type.
    private static void insert(String table, List<Map<String, Object>> rows, Handle to, String targetName)
            throws StoreException {
        List<String> columns = List.copyOf(rows.get(0).keySet());
        String statement = "INSERT INTO %s (\"%s\") VALUES (%s)"
                .formatted(
                        table,
                        columns.stream()
                                .map(column -> column.replace("\"", "\"\""))
                                .collect(Collectors.joining("\", \"")),
                        String.join(", ", Collections.nCopies(columns.size(), "?")));
        try (PreparedStatement insert = to.getConnection().prepareStatement(statement)) {
            for (Map<String, Object> row : rows) {
                for (int i = 0; i < columns.size(); i++) {
                    insert.setObject(i + 1, row.get(columns.get(i)));
                }
                insert.addBatch();
            }
            insert.executeBatch();
        } catch (SQLException failure) {
            throw Fault.explain(targetName, failure);
        }
    }
}
