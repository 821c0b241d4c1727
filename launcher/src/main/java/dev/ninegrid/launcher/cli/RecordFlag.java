package dev.ninegrid.launcher.cli;

import dev.ninegrid.journal.RecordingWriter;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flag of the commands that can record their game. */
public final class RecordFlag {
    @Option(names = "--record", paramLabel = "FILE", description = "Records the game, for 'ninegrid replay'.")
    private @Nullable Path file;

    /** Fails now, and not once the game is under way. */
    public @Nullable Path file() throws IOException {
        if (file != null) {
            RecordingWriter.requireReplaceable(file);
        }
        return file;
    }
}
