package dev.ninegrid.launcher.play;

import dev.ninegrid.client.ServerAddress;
import dev.ninegrid.launcher.cli.ConnectionFlags;
import dev.ninegrid.launcher.cli.Terminal;
import dev.ninegrid.launcher.cli.UserFolders;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Parameters;

@Command(
        name = "forget",
        description =
                "Drops the pinned certificate of a server, so that the next visit pins the one that it shows then.")
@SuppressWarnings("NullAway.Init")
public // picocli fills the fields.
final class ForgetCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Parameters(paramLabel = "HOST[:PORT]", description = ConnectionFlags.ADDRESS_HELP)
    private ServerAddress address;

    public ForgetCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException {
        if (!UserFolders.knownServers(terminal).forget(address)) {
            throw new IOException(
                    "No certificate is pinned for " + address + ". Give the address as you do when joining.");
        }
        terminal.out().println("Forgot the certificate of " + address + ".");
        return ExitCode.OK;
    }
}
