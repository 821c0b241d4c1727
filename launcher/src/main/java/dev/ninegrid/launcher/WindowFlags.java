package dev.ninegrid.launcher;

import dev.ninegrid.client.ClientOptions;
import dev.ninegrid.client.Reconnect;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The flags of the commands that open the game. */
final class WindowFlags {
    @Option(names = "--name", paramLabel = "NAME", description = "Your name. Default: the one you used last.")
    private @Nullable PlayerName name;

    @Option(names = "--no-predict", description = "Draws your unit only where the server has said that it is.")
    private boolean noPredict;

    @Mixin
    private final LinkFlags link = new LinkFlags();

    @Mixin
    private final RecordFlag record = new RecordFlag();

    @Nullable
    Path record() throws IOException {
        return record.file();
    }

    @Nullable
    String name() {
        return name == null ? null : name.text();
    }

    ClientOptions options() {
        return link.options(Reconnect.PATIENTLY).withPredicting(!noPredict);
    }
}
