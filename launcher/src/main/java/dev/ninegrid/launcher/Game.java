package dev.ninegrid.launcher;

import dev.ninegrid.assets.BundledGame;
import dev.ninegrid.client.ClientOptions;
import dev.ninegrid.client.Connector;
import dev.ninegrid.client.Login;
import dev.ninegrid.client.ServerAddress;
import dev.ninegrid.fx.Desktop;
import dev.ninegrid.fx.LocalWorld;
import dev.ninegrid.fx.NoWindowException;
import dev.ninegrid.fx.Opening;
import dev.ninegrid.fx.Setup;
import dev.ninegrid.launcher.console.Console;
import dev.ninegrid.launcher.console.Credentials;
import dev.ninegrid.launcher.console.TextTranscript;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ExitCode;

/** Plays in a window or, where there is no display, in the terminal. */
final class Game {
    private static final String TERMINAL_NAME = "Player";

    private final Terminal terminal;
    private final @Nullable Path game;
    private final int bots;
    private final ClientOptions options;
    private final @Nullable Path record;

    Game(Terminal terminal, @Nullable Path game, int bots, ClientOptions options, @Nullable Path record) {
        this.record = record;
        this.game = game;
        this.terminal = terminal;
        this.bots = bots;
        this.options = options;
    }

    int open(Opening opening) throws IOException {
        try (Connector connector = UserFolders.connector(1, terminal);
                var world = new EmbeddedWorld(
                        connector, game, bots, UserFolders.localData(), new InetSocketAddress(0).getAddress())) {
            // Ctrl+C saves the player's place too.
            Runtime.getRuntime().addShutdownHook(new Thread(world::close, "shutdown"));
            if (opening instanceof Opening.Play play && (play.map() != null || game != null)) {
                // A broken map or game on the command line is reported there, before any window opens.
                world.open(play.map());
            }
            try {
                Desktop.run(
                        new Setup(
                                connector,
                                world,
                                BundledGame.characters(),
                                BundledGame.icon(),
                                UserFolders.settings().resolve("settings.json"),
                                options,
                                UserFolders.recordings(),
                                record),
                        opening);
                return ExitCode.OK;
            } catch (NoWindowException e) {
                if (!e.missingDisplay()) {
                    throw new IOException(e.getMessage(), e);
                }
                if (opening instanceof Opening.Recorded) {
                    throw new IOException(
                            "There is no display to show a replay on. --verify and the exports need none.", e);
                }
                return playInTerminal(connector, world, opening);
            }
        }
    }

    private int playInTerminal(Connector connector, EmbeddedWorld world, Opening opening) throws IOException {
        terminal.err().println("There is no display, so you play in this terminal. /help lists the commands.");
        if (opening instanceof Opening.Join join) {
            Login login = join.login();
            var credentials = new TerminalCredentials(
                    terminal, login == null ? TERMINAL_NAME : login.name(), false, join.fingerprint());
            return console(connector, join.address(), credentials);
        }
        Opening.Play play = opening instanceof Opening.Play chosen ? chosen : new Opening.Play(null, null);
        LocalWorld.Door door = world.open(play.map());
        return console(
                connector,
                door.address(),
                () -> door.logins().apply(Objects.requireNonNullElse(play.name(), TERMINAL_NAME)));
    }

    private int console(Connector connector, ServerAddress address, Credentials credentials) {
        boolean loggedOut = new Console(new TextTranscript(terminal.out(), terminal.err()), credentials, record)
                .play(connector, address, options.withPredicting(false), terminal.in());
        return loggedOut ? ExitCode.OK : ExitCode.SOFTWARE;
    }
}
