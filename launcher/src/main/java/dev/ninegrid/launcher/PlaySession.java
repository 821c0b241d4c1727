package dev.ninegrid.launcher;

import dev.ninegrid.assets.BundledGame;
import dev.ninegrid.client.ClientOptions;
import dev.ninegrid.client.Connector;
import dev.ninegrid.client.Login;
import dev.ninegrid.client.Reconnect;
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
import java.nio.file.Path;
import java.util.Objects;
import picocli.CommandLine.ExitCode;

/** Plays in a window or, where there is no display, in the terminal. */
final class PlaySession {
    private static final String TERMINAL_NAME = "Player";

    private final Terminal terminal;
    private final PlayOptions options;

    PlaySession(Terminal terminal, PlayOptions options) {
        this.terminal = terminal;
        this.options = options;
    }

    /** Returns the exit code. */
    int open(Opening opening) throws IOException {
        try (var log = new LogFile(UserFolders.logFile());
                var world = new LateWorld(terminal, log, options)) {
            log.note(Build.withSurroundings());
            // Ctrl+C saves the player's place too.
            Runtime.getRuntime().addShutdownHook(new Thread(world::close, "shutdown"));
            try {
                int exitCode = play(world, opening, log.path());
                return world.stop() ? exitCode : ExitCode.SOFTWARE;
            } catch (IOException | RuntimeException | Error failure) {
                log.note(failure);
                throw failure;
            }
        }
    }

    private int play(LateWorld world, Opening opening, Path logFile) throws IOException {
        if (opening instanceof Opening.Play play && (play.map() != null || options.game() != null)) {
            // A broken map or game on the command line is reported there, before any window opens.
            world.open(play.map());
        }
        if (PlaySession.class.getResource("/javafx/application/Platform.class") == null) {
            throw new IOException(
                    "This is Ninegrid's server package, which has no window. 'ninegrid --help' lists the commands.");
        }
        var setup = new Setup(
                world::connector,
                world,
                BundledGame.characters(),
                BundledGame.icon(),
                UserFolders.settings().resolve("settings.json"),
                options.client(),
                UserFolders.recordings(),
                options.record(),
                logFile);
        try {
            Desktop.run(setup, opening, () -> {
                if (opening instanceof Opening.StartScreen) {
                    new Thread(world::prepare, "prepare").start();
                }
            });
            ClassArchive.renewIfUnused();
            return ExitCode.OK;
        } catch (NoWindowException e) {
            if (!e.missingDisplay()) {
                throw new IOException(e.getMessage(), e);
            }
            if (opening instanceof Opening.Recorded) {
                throw new IOException(
                        "There is no display to show a replay on. --verify and the exports need none.", e);
            }
            return playInTerminal(world.connector(), world, opening);
        }
    }

    private int playInTerminal(Connector connector, LocalWorld world, Opening opening) throws IOException {
        terminal.err().println("There is no display, so you play in this terminal. /help lists the commands.");
        if (opening instanceof Opening.Join join) {
            Login login = join.login();
            var credentials = new TerminalCredentials(
                    terminal, login == null ? TERMINAL_NAME : login.name(), false, join.fingerprint());
            return console(connector, join.address(), credentials, options.client());
        }
        Opening.Play play = opening instanceof Opening.Play chosen ? chosen : new Opening.Play(null, null);
        LocalWorld.Door door = world.open(play.map());
        return console(
                connector,
                door.address(),
                () -> door.logins().apply(Objects.requireNonNullElse(play.name(), TERMINAL_NAME)),
                // A local server that has stopped will not come back by itself.
                options.client()
                        .withReconnect(
                                new Reconnect(options.client().reconnect().patience(), false)));
    }

    private int console(Connector connector, ServerAddress address, Credentials credentials, ClientOptions client) {
        boolean loggedOut = new Console(
                        new TextTranscript(terminal.out(), terminal.err()), credentials, options.record())
                .play(connector, address, client.withPredicting(false), terminal.in());
        return loggedOut ? ExitCode.OK : ExitCode.SOFTWARE;
    }
}
