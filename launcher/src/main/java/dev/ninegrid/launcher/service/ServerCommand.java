package dev.ninegrid.launcher.service;

import dev.ninegrid.game.GameException;
import dev.ninegrid.launcher.cli.GameSelection;
import dev.ninegrid.launcher.cli.Terminal;
import dev.ninegrid.launcher.cli.UserFolders;
import dev.ninegrid.launcher.config.ConfigException;
import dev.ninegrid.launcher.config.ConfigKey;
import dev.ninegrid.launcher.config.ServerConfig;
import dev.ninegrid.server.GameServer;
import dev.ninegrid.server.ServerSetup;
import dev.ninegrid.server.watchdog.ProgramJar;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;

@Command(
        name = "server",
        description = "Runs a server with no window, until Ctrl+C.",
        footer = "%nFor a password that everyone must know, put \"password\" in the config file, or set "
                + ServerConfig.PASSWORD_VARIABLE + ". With --chat-server, put \"chat_secret\" there, or set "
                + ServerConfig.CHAT_SECRET_VARIABLE + ".")
public final class ServerCommand extends ServiceCommand {

    public ServerCommand(Terminal terminal) {
        super(terminal, ConfigKey.OF_SERVER);
    }

    @Override
    public Integer call() throws ConfigException, GameException, IOException {
        ServerConfig config = ServerConfig.read(configFile, flags(), terminal::variable, UserFolders.serverData());
        ServerSetup setup = config.setup();
        setLogLevel(config.logLevel());
        try (QueuedLog log = QueuedLog.open();
                GameServer server = GameServer.start(
                        setup,
                        GameSelection.sourceOf(config.game(), config.map()).withWalls(config.walls()));
                var ignored = onStopRequest(server::close);
                var unused = new ExitHook(server, log)) {
            server.addHealthCheck(log);
            server.fingerprint()
                    .ifPresent(
                            fingerprint -> terminal.err().println("Players should see the certificate " + fingerprint));
            server.metricsAddress()
                    .ifPresent(
                            address -> terminal.err().println("Health and metrics are on http://" + textOf(address)));
            server.clusterAddress()
                    .ifPresent(
                            address -> terminal.err().println("Other nodes can join with --seeds " + textOf(address)));
            printListening(server.address());
            ProgramJar.loadClassesNeededToStop();
            return server.awaitStop() ? ExitCode.OK : ExitCode.SOFTWARE;
        }
    }
}
