package dev.ninegrid.io;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.ninegrid.text.UserIOException;
import dev.ninegrid.text.UserMessage;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** Keeps a command that writes a file from destroying another kind of file whose name was given by mistake. */
public final class OverwriteGuard {
    private static final int HEAD_BYTES = 1_024;

    private OverwriteGuard() {}

    /**
     * Fails unless the file is absent, is empty, or has the signature in its first kilobyte.
     *
     * @param signature ASCII text that the command writes near the start of each of its files
     * @param kind what such a file is called, without an article
     */
    public static void requireReplaceable(Path file, String signature, UserMessage kind) throws IOException {
        if (Files.exists(file) && !(Files.isRegularFile(file) && isEmptyOrSigned(file, signature))) {
            throw new UserIOException(
                    UserMessage.of("%s is no %s, and this would overwrite it. Give another name.", file, kind));
        }
    }

    private static boolean isEmptyOrSigned(Path file, String signature) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            String head = new String(in.readNBytes(HEAD_BYTES), ISO_8859_1);
            return head.isEmpty() || head.contains(signature);
        } catch (IOException unreadable) {
            throw new UserIOException(
                    UserMessage.of("%s is there already, and cannot be read. Give another name.", file), unreadable);
        }
    }
}
