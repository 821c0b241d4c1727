package dev.ninegrid.launcher.console;

import dev.ninegrid.client.ClientOptions;
import dev.ninegrid.client.Reconnect;
import dev.ninegrid.client.ServerAddress;
import dev.ninegrid.client.command.TypedLine;
import dev.ninegrid.launcher.cli.ConnectionFlags;
import dev.ninegrid.launcher.cli.FingerprintFlag;
import dev.ninegrid.launcher.cli.PlayerNameArgument;
import dev.ninegrid.launcher.cli.RecordFlag;
import dev.ninegrid.launcher.cli.ServerArgument;
import dev.ninegrid.launcher.cli.Terminal;
import dev.ninegrid.launcher.cli.UserFolders;
import dev.ninegrid.launcher.product.Product;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "console",
        description = {"Plays from a terminal or a script, and logs out at the end of input.", TypedLine.HELP})
@SuppressWarnings("NullAway.Init")
public // picocli fills the fields.
final class ConsoleCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Mixin
    private ServerArgument server;

    @Option(names = "--name", paramLabel = "NAME", required = true, description = "Your name.")
    private PlayerNameArgument name;

    @Option(
            names = "--register",
            description =
                    "Makes an account. A password comes from a prompt or NINEGRID_PASSWORD; with none, you are a guest.")
    private boolean register;

    @Mixin
    private FingerprintFlag fingerprint;

    @Option(names = "--json", description = "Prints one JSON object a line.")
    private boolean json;

    @Mixin
    private ConnectionFlags link;

    @Mixin
    private RecordFlag record;

    public ConsoleCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException {
        ServerAddress address = server.address();
        ClientOptions options = link.applyTo(ClientOptions.PLAIN.withReconnect(Reconnect.BRIEFLY));
        var credentials = new TerminalCredentials(terminal, name.text(), register, fingerprint.valueFor(address));
        Transcript transcript = json
                ? new JsonTranscript(terminal.out(), terminal.err())
                : new TextTranscript(terminal.out(), terminal.err());
        try (var connector = UserFolders.connector(1, terminal)) {
            Product.current().requireOwnGameAt(connector, address, fingerprint.valueFor(address));
            boolean loggedOut = new ConsoleSession(transcript, credentials, record.file())
                    .play(connector, address, options, terminal.in());
            return loggedOut ? ExitCode.OK : ExitCode.SOFTWARE;
        }
    }
}
