package dev.ninegrid.server.saving;

import com.google.gson.Gson;
import dev.ninegrid.io.AtomicFile;
import dev.ninegrid.server.store.Database;
import dev.ninegrid.server.store.sql.DatabaseStateStamp;
import dev.ninegrid.server.store.world.CommitWriter;
import dev.ninegrid.server.store.world.ServerTable;
import dev.ninegrid.server.store.world.WorldCommit;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The commits that were still pending when a server stopped while its database was down. They wait in a file in the
 * data folder, and the next start writes them. Fencing tokens guard them like any other commit, so they never overwrite
 * later play.
 *
 * <p>The file is this record as JSON, so the component names of every record that it contains are a stored format.
 *
 * @param base the database state that the changes build on; they are applied to no other
 */
public record UnsavedChanges(DatabaseStateStamp base, long server, long outbox, List<WorldCommit> commits) {
    private static final Logger LOG = LoggerFactory.getLogger(UnsavedChanges.class);
    private static final String PREFIX = "unsaved-";
    private static final String SUFFIX = ".json";
    private static final int FORMAT = 1;

    /** A file's content. */
    private record FileContent(int version, @Nullable UnsavedChanges changes) {}

    public UnsavedChanges {
        commits = List.copyOf(commits);
    }

    /** Returns the file, once it is on the disk. */
    public Path writeIn(Path folder) throws IOException {
        Path file = folder.resolve(PREFIX + Long.toHexString(outbox) + SUFFIX);
        AtomicFile.write(file, new Gson().toJson(new FileContent(FORMAT, this)));
        return file;
    }

    /**
     * Writes the changes that earlier stops have left in the folder to the database. Call it before anything is
     * claimed.
     *
     * @throws IOException with a message for the operator; the server must not start, since further play would make the
     *     changes stale
     */
    public static void recover(Path folder, Database database) throws IOException {
        if (!Files.isDirectory(folder)) {
            return;
        }
        try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, PREFIX + "*" + SUFFIX)) {
            for (Path file : files) {
                read(file).apply(file, database);
            }
        }
    }

    private static UnsavedChanges read(Path file) throws IOException {
        try {
            FileContent stored = new Gson().fromJson(Files.readString(file), FileContent.class);
            if (stored.version() == FORMAT
                    && stored.changes() != null
                    && stored.changes().base() != null) {
                return stored.changes();
            }
        } catch (IOException | RuntimeException unreadable) {
            throw new IOException(
                    file
                            + " holds changes that are not in the database yet, but cannot be read. Restore it, or delete it to go on without them.",
                    unreadable);
        }
        throw new IOException(
                file
                        + " holds changes in another version's format. Start that version once, or delete the file to go on without them.");
    }

    private void apply(Path file, Database database) throws IOException {
        switch (database.compareWith(base)) {
            case SAME -> write(file, database);
            case OTHER_WORLD ->
                LOG.warn(
                        "{} holds changes to another world than the one in the {}. It is kept until a server starts on that world.",
                        file,
                        database);
            case OTHER_COPY, OLDER_STATE ->
                LOG.error(
                        "The changes from an earlier stop are not applied, since the {} has been restored or put back to an older state. They are kept in {}.",
                        database,
                        setAside(file));
        }
    }

    private static Path setAside(Path file) throws IOException {
        return Files.move(file, file.resolveSibling(file.getFileName() + ".refused"));
    }

    private void write(Path file, Database database) throws IOException {
        CommitWriter.CommitOutcome outcome = database.commits().write(commits, server, outbox);
        if (server != ServerTable.CLUSTER) {
            database.servers().remove(server);
        }
        if (outcome.refused().isEmpty()) {
            Files.delete(file);
            LOG.warn("The changes in {} are in the database now.", file);
        } else {
            Path kept = setAside(file);
            LOG.error(
                    "{} of the {} groups of changes from an earlier stop are not applied, since those players or zones have been loaded since. They are kept in {}.",
                    outcome.refused().size(),
                    commits.size(),
                    kept);
        }
    }
}
