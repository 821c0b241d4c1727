package dev.ninegrid.server.testing;

import static org.junit.jupiter.api.Assumptions.abort;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.condition.OS;

/** Makes symbolic links where the system allows it. */
public final class SymbolicLinks {
    private SymbolicLinks() {}

    /** Replaces the file if there is one. Skips the calling test if there can be no link. */
    public static void createOrSkip(Path link, Path target) throws IOException {
        Files.deleteIfExists(link);
        try {
            Files.createSymbolicLink(link, target);
        } catch (FileSystemException failure) {
            if (!OS.WINDOWS.isCurrentOs()) {
                throw failure;
            }
            abort("On Windows, symbolic links need an administrator or Developer Mode.");
        }
        assumeTrue(Files.isSymbolicLink(link), "This system reports success but makes no link, as Wine does.");
    }
}
