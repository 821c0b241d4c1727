package dev.ninegrid.server.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ninegrid.io.AtomicFile;
import dev.ninegrid.server.store.sql.DatabaseBackend;
import dev.ninegrid.server.store.sql.JdbcUrl;
import dev.ninegrid.server.store.sql.OpenPrecondition;
import dev.ninegrid.server.store.sql.PrivateFiles;
import dev.ninegrid.server.store.sql.SqlRunner;
import dev.ninegrid.server.store.sql.StoreException;
import dev.ninegrid.text.UserMessage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A data folder and the database that it is used with. The folder remembers the id of the world in that database, so
 * that a database that is missing, empty or another world's is refused instead of being taken for a new world.
 *
 * <p>The id is in {@code world.id} for the folder's own database, and in {@code world-HASH.id} for each other one.
 */
public final class DatabaseLocation {
    private static final Logger LOG = LoggerFactory.getLogger(DatabaseLocation.class);
    private static final int MAX_ID_FILE_BYTES = 100;

    private final Path folder;
    private final @Nullable String url;
    private final boolean isOwnFile;
    private final Path idFile;

    /** Lets a caller refuse a restore, once the database is open. */
    public interface RestoreCheck {
        void check(Database target) throws IOException;
    }

    /** The URL is null for the folder's own SQLite file. */
    public DatabaseLocation(Path dataFolder, @Nullable String url) throws StoreException {
        folder = dataFolder.toAbsolutePath().normalize();
        this.url = url;
        String location = backendOf(folder, url).locationFrom(folder);
        isOwnFile = location.equals(Database.FILE_NAME);
        String stem = isOwnFile
                ? "world"
                : "world-"
                        + Long.toHexString(
                                UUID.nameUUIDFromBytes(location.getBytes(UTF_8)).getMostSignificantBits());
        idFile = folder.resolve(stem + ".id");
    }

    private static DatabaseBackend backendOf(Path folder, @Nullable String url) throws StoreException {
        return url == null ? Database.backendIn(folder) : JdbcUrl.backendOf(url);
    }

    /** Opens the database for a server, and creates a world at the first start. */
    public Database openForServer() throws StoreException {
        Database database = open(sameWorld());
        try {
            remember(database);
        } catch (StoreException unwritable) {
            // A server whose database is elsewhere needs no data folder to play.
            LOG.warn(
                    "{} Until then, a start cannot tell whether the {} has been replaced.",
                    unwritable.getMessage(),
                    database);
        }
        return database;
    }

    /** Creates a world unless the folder remembers one. */
    public Database openOrCreate() throws StoreException {
        return rememberedIfOwn(open(sameWorld()));
    }

    public Database openExisting() throws StoreException {
        return open(sameWorld().and(OpenPrecondition.created()));
    }

    /** Restores a backup into a new or empty database. From then on the folder expects the backup's world. */
    public Database restore(Database backup, RestoreCheck check) throws IOException {
        Database database = open(OpenPrecondition.none());
        try {
            check.check(database);
            database.restoreFrom(backup);
            if (Files.exists(idFile) && !remembers(database)) {
                Files.delete(idFile);
            }
        } catch (IOException failure) {
            database.close();
            throw failure;
        }
        return rememberedIfOwn(database);
    }

    private Database open(OpenPrecondition precondition) throws StoreException {
        return new Database(SqlRunner.open(backendOf(folder, url), precondition));
    }

    /**
     * Writes the id file only for the folder's own database. With another database, the admin may run as a different
     * user from the server, which could then not read the file.
     */
    private Database rememberedIfOwn(Database database) throws StoreException {
        try {
            if (isOwnFile) {
                remember(database);
            }
            return database;
        } catch (StoreException failure) {
            database.close();
            throw failure;
        }
    }

    private OpenPrecondition sameWorld() throws StoreException {
        Optional<String> remembered = remembered();
        return (name, state, world) -> {
            if (remembered.isPresent() && !remembered.get().equals(world)) {
                throw new StoreException(refusal(name, state));
            }
        };
    }

    private UserMessage refusal(String name, OpenPrecondition.DatabaseState state) {
        // The noun goes into the template, where it is translated.
        String place = name.replaceFirst("^database ", "");
        return state == OpenPrecondition.DatabaseState.CREATED
                ? UserMessage.of(
                        "The database %s holds another world than the one that was played here, and is left alone."
                                + " Put the right one back, or empty its place and restore a backup with 'ninegrid admin"
                                + " restore'. To play this one from now on, delete %s.",
                        place, idFile)
                : UserMessage.of(
                        "The database %s is %s, although a world has been played in it."
                                + " Put it back, or restore a backup with 'ninegrid admin restore'."
                                + " To start a new world, delete %s.",
                        place,
                        state == OpenPrecondition.DatabaseState.MISSING
                                ? UserMessage.of("missing")
                                : UserMessage.of("empty"),
                        idFile);
    }

    private Optional<String> remembered() throws StoreException {
        if (!Files.exists(idFile)) {
            return Optional.empty();
        }
        try {
            if (Files.size(idFile) <= MAX_ID_FILE_BYTES) {
                return Optional.of(
                        UUID.fromString(Files.readString(idFile).strip()).toString());
            }
        } catch (IOException | IllegalArgumentException unreadable) {
            // The message below covers every cause.
        }
        throw new StoreException(
                "The file " + idFile + " should hold the id of this folder's world, but is damaged or cannot be read."
                        + " Check that the database is the right one, and delete that file.");
    }

    private boolean remembers(Database database) throws StoreException {
        return remembered().equals(Optional.of(database.stamp().world()));
    }

    private void remember(Database database) throws StoreException {
        if (!remembers(database)) {
            try {
                AtomicFile.write(idFile, database.stamp().world() + "\n");
            } catch (IOException failure) {
                throw PrivateFiles.cannotWrite(idFile, failure);
            }
        }
    }
}
