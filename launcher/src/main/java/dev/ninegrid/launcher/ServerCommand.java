package dev.ninegrid.launcher;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import dev.ninegrid.launcher.config.ConfigException;
import dev.ninegrid.launcher.config.Key;
import dev.ninegrid.launcher.config.ServerConfig;
import dev.ninegrid.launcher.config.ServerFlags;
import dev.ninegrid.map.MapException;
import dev.ninegrid.server.GameServer;
import dev.ninegrid.server.ServerSetup;
import io.netty.util.NetUtil;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "server",
        description = "Runs a server with no window, until Ctrl+C.",
        footer = "%nFor a password that everyone must know, put \"password\" in the config file, or set "
                + ServerConfig.PASSWORD_VARIABLE + ".",
        abbreviateSynopsis = true,
        sortOptions = false)
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class ServerCommand implements Callable<Integer> {
    static final String MAP_HELP = Key.MAP_HELP;

    private final Terminal terminal;

    @Spec
    private CommandSpec command;

    @Option(
            names = "--config",
            paramLabel = "FILE",
            description = "A JSON file whose keys are these flags, with underscores. Flags win over it.")
    private @Nullable Path configFile;

    private ServerCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    static CommandLine create(Terminal terminal) {
        var line = new CommandLine(new ServerCommand(terminal));
        ServerFlags.addTo(line.getCommandSpec());
        return line;
    }

    @Override
    public Integer call() throws ConfigException, MapException, IOException {
        ServerConfig config = ServerConfig.read(
                configFile, ServerFlags.givenTo(command), terminal::variable, UserFolders.serverData());
        ServerSetup setup = config.setup();
        // An operator wants to see who comes and goes; a player's terminal stays quiet.
        ((Logger) LoggerFactory.getLogger("dev.ninegrid")).setLevel(Level.toLevel(config.logLevel()));
        try (HostedMap hosted = HostedMap.start(setup, config.map());
                var ignored = new StopSignals(hosted::close)) {
            GameServer server = hosted.server();
            server.fingerprint()
                    .ifPresent(
                            fingerprint -> terminal.err().println("Players should see the certificate " + fingerprint));
            server.metricsAddress()
                    .ifPresent(
                            address -> terminal.err().println("Health and metrics are on http://" + textOf(address)));
            terminal.out().println("listening on " + textOf(server.address()));
            return server.awaitStop() ? ExitCode.OK : ExitCode.SOFTWARE;
        }
    }

    private static String textOf(InetSocketAddress address) {
        return NetUtil.toSocketAddressString(NetUtil.toAddressString(address.getAddress()), address.getPort());
    }
}
