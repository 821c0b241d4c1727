package dev.ninegrid.server.store;

import dev.ninegrid.server.store.sql.DatabaseFault;
import dev.ninegrid.server.store.sql.OpenPrecondition;
import dev.ninegrid.server.store.sql.PrivateFiles;
import dev.ninegrid.server.store.sql.SqlRunner;
import dev.ninegrid.server.store.sql.SqliteBackend;
import dev.ninegrid.server.store.sql.StoreException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;

/**
 * Copies all persistent data from one database to another, of either kind. A backup is such a copy in an SQLite file.
 */
final class DatabaseBackups {
    // Each table comes after those that it refers to. Admin orders and recent players are transient, and skeletons can
    // be recomputed, so those are not copied. Of the table world, only the id is copied.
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
            "messages",
            "returned_messages");

    private DatabaseBackups() {}

    static void write(SqlRunner source, Path file) throws StoreException {
        if (Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
            throw new StoreException(file + " exists, and a backup overwrites nothing. Choose another name.");
        }
        try {
            Path draft = PrivateFiles.createDraftOf(file);
            List<Path> leftovers = List.of(draft, Path.of(draft + "-journal"));
            // Ctrl+C runs no finally block.
            leftovers.forEach(leftover -> leftover.toFile().deleteOnExit());
            try {
                try (SqlRunner copy =
                        SqlRunner.open(SqliteBackend.inDraft(draft, "backup " + file), OpenPrecondition.none())) {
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

    /** Loads a backup into memory, where an older format can be upgraded without changing the file. */
    static SqlRunner read(Path file) throws StoreException {
        if (!Files.isRegularFile(file)) {
            throw new StoreException("There is no file " + file + ". Give one that 'ninegrid admin backup' wrote.");
        }
        SqliteBackend memory = SqliteBackend.inMemory("backup " + file);
        try {
            memory.load(file);
        } catch (SQLException failure) {
            memory.close();
            throw DatabaseFault.explain(memory.name(), failure);
        } catch (StoreException refused) {
            memory.close();
            throw refused;
        }
        return SqlRunner.open(memory, OpenPrecondition.none());
    }

    /** Copies in one transaction, and only into an empty database. */
    static void copy(SqlRunner source, SqlRunner target) throws StoreException {
        target.write(to -> {
            SqlRunner.takeGlobalLock(to);
            // Every start of a server leaves these placeholder rows.
            to.execute("DELETE FROM zones WHERE data IS NULL");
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
            to.execute("UPDATE world SET id = ?", source.stamp().world());
            return source.snapshot(from -> {
                var copier = new TableCopier(
                        from, source.backend().name(), to, target.backend().name());
                for (String table : TABLES) {
                    copier.copy(table);
                }
                return copier;
            });
        });
    }
}
