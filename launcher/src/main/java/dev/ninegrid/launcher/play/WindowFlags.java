package dev.ninegrid.launcher.play;

import dev.ninegrid.client.ClientOptions;
import dev.ninegrid.launcher.cli.ConnectionFlags;
import dev.ninegrid.launcher.cli.PlayerNameArgument;
import dev.ninegrid.launcher.cli.RecordFlag;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The flags of the commands that open the game window. */
final class WindowFlags {
    @Option(names = "--name", paramLabel = "NAME", description = "Your name. Default: the one you used last.")
    private @Nullable PlayerNameArgument name;

    @Option(names = "--no-predict", description = "Draws your unit only where the server has said that it is.")
    private boolean noPredict;

    @Mixin
    private final ConnectionFlags link = new ConnectionFlags();

    @Mixin
    private final RecordFlag record = new RecordFlag();

    @Nullable
    String name() {
        return name == null ? null : name.text();
    }

    /** The defaults, changed by the flags that were given. */
    PlayOptions options() throws IOException {
        ClientOptions client = link.applyTo(PlayOptions.DEFAULTS.client());
        return PlayOptions.DEFAULTS.withClient(noPredict ? client.withPredicting(false) : client, record.file());
    }
}
