package dev.ninegrid.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;

/** Replaces a file atomically, so that a crash leaves either the old or the new content. */
public final class AtomicFile {
    private AtomicFile() {}

    /** Creates the folder if needed, and follows a symbolic link. Only its owner can read the new file. */
    public static void write(Path file, String text) throws IOException {
        Path target = Files.exists(file) ? file.toRealPath() : file.toAbsolutePath();
        Path draft = Files.createTempFile(Files.createDirectories(target.resolveSibling(".")), "draft", ".tmp");
        try {
            Files.writeString(draft, text, UTF_8, StandardOpenOption.WRITE, StandardOpenOption.SYNC);
            Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }
}
