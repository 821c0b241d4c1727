package dev.ninegrid.launcher.cli;

import dev.ninegrid.journal.RecordingWriter;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The {@code --record} flag. */
public final class RecordFlag {
    @Option(names = "--record", paramLabel = "FILE", description = "Records the game, for 'ninegrid replay'.")
    private @Nullable Path file;

    /** Checks at once that the file may be written, so that the error does not come in the middle of a game. */
    public @Nullable Path file() throws IOException {
        if (file != null) {
            RecordingWriter.requireReplaceable(file);
        }
        return file;
    }
}
