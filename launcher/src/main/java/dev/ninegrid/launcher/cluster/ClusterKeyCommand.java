package dev.ninegrid.launcher.cluster;

import dev.ninegrid.launcher.cli.Terminal;
import dev.ninegrid.server.net.ServerTls;
import dev.ninegrid.text.UntrustedText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Parameters;

@SuppressWarnings("NullAway.Init")
public // picocli fills the fields.
@Command(
        name = "key",
        description = "Makes the key by which nodes know each other. Give each a copy, as --cluster-key.") final
class ClusterKeyCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Parameters(paramLabel = "FILE", description = "A new file, such as cluster.pem.")
    private Path file;

    public ClusterKeyCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException {
        if (Files.exists(file)) {
            throw new IOException(file + " exists already, and is left alone. Choose another name.");
        }
        ServerTls.writeNewPem(file);
        terminal.err()
                .println("Wrote " + UntrustedText.clean(file.toString())
                        + ". Whoever has it can join the cluster, so keep it secret.");
        return ExitCode.OK;
    }
}
