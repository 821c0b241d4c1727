package dev.ninegrid.launcher.play;

import dev.ninegrid.client.ClientOptions;
import dev.ninegrid.client.Connector;
import dev.ninegrid.client.Login;
import dev.ninegrid.client.Reconnect;
import dev.ninegrid.client.ServerAddress;
import dev.ninegrid.fx.InitialScreen;
import dev.ninegrid.fx.LocalServerProvider;
import dev.ninegrid.fx.NoWindowException;
import dev.ninegrid.fx.WindowApplication;
import dev.ninegrid.fx.WindowEnvironment;
import dev.ninegrid.launcher.cli.BuildInfo;
import dev.ninegrid.launcher.cli.Terminal;
import dev.ninegrid.launcher.cli.UserFolders;
import dev.ninegrid.launcher.console.ConsoleSession;
import dev.ninegrid.launcher.console.Credentials;
import dev.ninegrid.launcher.console.TerminalCredentials;
import dev.ninegrid.launcher.console.TextTranscript;
import dev.ninegrid.launcher.product.Product;
import dev.ninegrid.launcher.service.StopSignals;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import picocli.CommandLine.ExitCode;

/** Opens the game in a window or, where there is no display, in the terminal. */
public final class GameLauncher {
    private static final String TERMINAL_NAME = "Player";
    private static final int CLOSE_SECONDS = 15;

    private final Terminal terminal;
    private final PlayOptions options;

    public GameLauncher(Terminal terminal, PlayOptions options) {
        this.terminal = terminal;
        this.options = options;
    }

    /** Returns the exit code. */
    public int open(InitialScreen initialScreen) throws IOException {
        try (var log = new LogFile(UserFolders.logFile());
                var world = new LazyLocalServers(terminal, log, options)) {
            log.note(BuildInfo.withPlatform());
            // So that Ctrl+C also saves the player's state.
            Runtime.getRuntime().addShutdownHook(new Thread(world::close, "shutdown"));
            try {
                int exitCode = play(world, initialScreen, log.path());
                return world.stop() ? exitCode : ExitCode.SOFTWARE;
            } catch (IOException | RuntimeException | Error failure) {
                log.note(failure);
                throw failure;
            }
        }
    }

    private int play(LazyLocalServers world, InitialScreen initialScreen, Path logFile) throws IOException {
        Product product = Product.current();
        if (initialScreen instanceof InitialScreen.Play play
                && (play.map() != null || options.game() != null || !product.hasGame())) {
            // A broken or missing map or game is reported on the command line, before any window opens.
            world.open(play.map());
        }
        if (GameLauncher.class.getResource("/javafx/application/Platform.class") == null) {
            throw new IOException(
                    "This is Ninegrid's server package, which has no window. 'ninegrid --help' lists the commands.");
        }
        var environment = new WindowEnvironment(
                world::connector,
                world,
                WindowBranding.of(product, options.game()),
                WindowBranding.featuresOf(product, options.game()),
                UserFolders.settings().resolve("settings.json"),
                options.client(),
                UserFolders.recordings(),
                options.record(),
                logFile);
        try (var unused = new StopSignals(GameLauncher::closeWindows)) {
            WindowApplication.run(environment, initialScreen, () -> {
                if (initialScreen instanceof InitialScreen.Start && product.hasGame()) {
                    new Thread(world::prepare, "prepare").start();
                }
            });
            ClassArchive.renewIfUnused();
            return ExitCode.OK;
        } catch (NoWindowException e) {
            if (!e.missingDisplay()) {
                throw new IOException(e.getMessage(), e);
            }
            if (initialScreen instanceof InitialScreen.Playback) {
                throw new IOException(
                        "There is no display to show a replay on. --verify and the exports need none.", e);
            }
            return playInTerminal(world.connector(), world, initialScreen);
        }
    }

    /**
     * A signal must not start the JVM's shutdown while a window is open: JavaFX's own hook would dispose of the renderer
     * while frames and mouse events still use it.
     */
    private static void closeWindows() {
        WindowApplication.requestClose();
        // A window that hangs must not keep the process alive.
        CompletableFuture.delayedExecutor(CLOSE_SECONDS, TimeUnit.SECONDS)
                .execute(() -> System.exit(ExitCode.SOFTWARE));
    }

    private int playInTerminal(Connector connector, LocalServerProvider world, InitialScreen initialScreen)
            throws IOException {
        terminal.err().println("There is no display, so you play in this terminal. /help lists the commands.");
        if (initialScreen instanceof InitialScreen.Join join) {
            Product.current().requireOwnGameAt(connector, join.address(), join.fingerprint());
            Login login = join.login();
            var credentials = new TerminalCredentials(
                    terminal, login == null ? TERMINAL_NAME : login.name(), false, join.fingerprint());
            return console(connector, join.address(), credentials, options.client());
        }
        InitialScreen.Play play =
                initialScreen instanceof InitialScreen.Play chosen ? chosen : new InitialScreen.Play(null, null);
        LocalServerProvider.LocalEndpoint endpoint = world.open(play.map());
        return console(
                connector,
                endpoint.address(),
                () -> endpoint.logins().apply(Objects.requireNonNullElse(play.name(), TERMINAL_NAME)),
                // A local server that has stopped will not come back by itself.
                options.client()
                        .withReconnect(
                                new Reconnect(options.client().reconnect().patience(), false)));
    }

    private int console(Connector connector, ServerAddress address, Credentials credentials, ClientOptions client) {
        boolean loggedOut = new ConsoleSession(
                        new TextTranscript(terminal.out(), terminal.err()), credentials, options.record())
                .play(connector, address, client.withPredicting(false), terminal.in());
        return loggedOut ? ExitCode.OK : ExitCode.SOFTWARE;
    }
}
