package dev.ninegrid.launcher.play;

import dev.ninegrid.client.Login;
import dev.ninegrid.client.ServerAddress;
import dev.ninegrid.fx.InitialScreen;
import dev.ninegrid.launcher.cli.FingerprintFlag;
import dev.ninegrid.launcher.cli.ServerArgument;
import dev.ninegrid.launcher.cli.Terminal;
import dev.ninegrid.launcher.console.TerminalCredentials;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "connect",
        description =
                "Opens the game on a remote server. With --name it goes straight in: as a guest, or with NINEGRID_PASSWORD. With no display, plays in the terminal.")
@SuppressWarnings("NullAway.Init")
public // picocli fills the fields.
final class ConnectCommand implements Callable<Integer> {

    private final Terminal terminal;

    @Mixin
    private ServerArgument server;

    @Mixin
    private WindowFlags flags;

    @Mixin
    private FingerprintFlag fingerprint;

    public ConnectCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException {
        ServerAddress address = server.address();
        String name = flags.name();
        Login login = name == null ? null : new TerminalCredentials(terminal, name, false, null).login();
        return new GameLauncher(terminal, options())
                .open(new InitialScreen.Join(address, login, fingerprint.valueFor(address)));
    }

    PlayOptions options() throws IOException {
        return flags.options();
    }
}
