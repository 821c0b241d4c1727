package dev.ninegrid.server.store.sql;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Objects;

/** Creates files and folders that only their owner may read, where the system has POSIX permissions. */
public final class PrivateFiles {
    private PrivateFiles() {}

    /** Creates the parent folders too. SQLite gives its write-ahead log the same permissions as the file. */
    static void createIfAbsent(Path file) throws StoreException {
        Path folder = folderOf(file);
        try {
            if (!Files.isDirectory(folder)) {
                Files.createDirectories(folder, permitting(file, "rwx------"));
            }
        } catch (IOException failure) {
            throw new StoreException("The folder %s cannot be created (%s). Choose one that this user may write to."
                    .formatted(folder, reasonFor(failure)));
        }
        try {
            Files.createFile(file, permitting(file, "rw-------"));
        } catch (FileAlreadyExistsException ignored) {
            // Expected at every start but the first.
        } catch (IOException failure) {
            throw cannotWrite(file, failure);
        }
    }

    /** Creates an empty temporary file beside the given one, which can later be renamed to it. */
    public static Path createDraftOf(Path file) throws IOException {
        return Files.createTempFile(folderOf(file), ".ninegrid", ".draft", permitting(file, "rw-------"));
    }

    public static StoreException cannotWrite(Path file, IOException failure) {
        return new StoreException(
                "The file %s cannot be created (%s). Choose a folder that exists, and that this user may write to."
                        .formatted(file, reasonFor(failure)));
    }

    private static Path folderOf(Path file) {
        return Objects.requireNonNullElse(file.toAbsolutePath().getParent(), file);
    }

    private static String reasonFor(IOException failure) {
        if (failure instanceof AccessDeniedException) {
            return "permission denied";
        }
        if (failure instanceof NoSuchFileException) {
            return "no such folder";
        }
        if (failure instanceof FileAlreadyExistsException) {
            return "a file is in the way";
        }
        return String.valueOf(
                failure instanceof FileSystemException system ? system.getReason() : failure.getMessage());
    }

    private static FileAttribute<?>[] permitting(Path file, String permissions) {
        return file.getFileSystem().supportedFileAttributeViews().contains("posix")
                ? new FileAttribute<?>[] {
                    PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(permissions))
                }
                : new FileAttribute<?>[0];
    }
}
