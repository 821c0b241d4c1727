package dev.ninegrid.launcher;

import dev.ninegrid.client.ClientOptions;
import dev.ninegrid.client.Reconnect;
import dev.ninegrid.client.ServerAddress;
import dev.ninegrid.client.TypedLine;
import dev.ninegrid.launcher.console.Console;
import dev.ninegrid.launcher.console.JsonTranscript;
import dev.ninegrid.launcher.console.TextTranscript;
import dev.ninegrid.launcher.console.Transcript;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "console",
        description = {"Plays from a terminal or a script, and logs out at the end of input.", TypedLine.HELP})
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class ConsoleCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Parameters(paramLabel = "HOST[:PORT]", description = ConnectCommand.ADDRESS_HELP)
    private ServerAddress address;

    @Option(names = "--name", paramLabel = "NAME", required = true, description = "Your name.")
    private PlayerName name;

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
    private LinkFlags link;

    @Mixin
    private RecordFlag record;

    ConsoleCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException {
        ClientOptions options = link.applyTo(ClientOptions.PLAIN.withReconnect(Reconnect.BRIEFLY));
        var credentials = new TerminalCredentials(terminal, name.text(), register, fingerprint.value());
        Transcript transcript = json
                ? new JsonTranscript(terminal.out(), terminal.err())
                : new TextTranscript(terminal.out(), terminal.err());
        try (var connector = UserFolders.connector(1, terminal)) {
            boolean loggedOut = new Console(transcript, credentials, record.file())
                    .play(connector, address, options, terminal.in());
            return loggedOut ? ExitCode.OK : ExitCode.SOFTWARE;
        }
    }
}
