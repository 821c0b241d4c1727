package dev.ninegrid.launcher;

import dev.ninegrid.launcher.config.ConfigException;
import dev.ninegrid.launcher.config.Key;
import dev.ninegrid.launcher.config.ServerConfig;
import dev.ninegrid.map.MapException;
import dev.ninegrid.server.GameServer;
import dev.ninegrid.server.ServerSetup;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;

@Command(
        name = "server",
        description = "Runs a server with no window, until Ctrl+C.",
        footer = "%nFor a password that everyone must know, put \"password\" in the config file, or set "
                + ServerConfig.PASSWORD_VARIABLE + ". With --chat-server, put \"chat_secret\" there, or set "
                + ServerConfig.CHAT_SECRET_VARIABLE + ".")
final class ServerCommand extends ServiceCommand {
    static final String MAP_HELP = Key.MAP_HELP;

    ServerCommand(Terminal terminal) {
        super(terminal, Key.OF_SERVER);
    }

    @Override
    public Integer call() throws ConfigException, MapException, IOException {
        ServerConfig config = ServerConfig.read(configFile, flags(), terminal::variable, UserFolders.serverData());
        ServerSetup setup = config.setup();
        logFrom(config.logLevel());
        try (HostedMap hosted = HostedMap.start(setup, config.map());
                var ignored = new StopSignals(hosted::close)) {
            GameServer server = hosted.server();
            server.fingerprint()
                    .ifPresent(
                            fingerprint -> terminal.err().println("Players should see the certificate " + fingerprint));
            server.metricsAddress()
                    .ifPresent(
                            address -> terminal.err().println("Health and metrics are on http://" + textOf(address)));
            sayListening(server.address());
            return server.awaitStop() ? ExitCode.OK : ExitCode.SOFTWARE;
        }
    }
}
