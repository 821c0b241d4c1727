package dev.ninegrid.launcher.cluster;

import dev.ninegrid.launcher.cli.Terminal;
import dev.ninegrid.launcher.cli.UserFolders;
import dev.ninegrid.launcher.config.ClusterLibraries;
import dev.ninegrid.launcher.config.ConfigException;
import dev.ninegrid.launcher.config.ConfigKey;
import dev.ninegrid.launcher.config.ServerConfig;
import dev.ninegrid.launcher.service.StopSignals;
import dev.ninegrid.protocol.Protocol;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;

@Command(
        name = "cluster",
        sortOptions = false,
        description = "Runs a cluster of three processes on loopback, to try it, until Ctrl+C.",
        footer = "%nA node that you kill or stop is started again once the others have made up for it.")
public final class ClusterCommand implements Callable<Integer> {
    private static final List<String> ROLES = List.of("realm,gate,chat", "gate,zone", "gate,zone");

    private final Terminal terminal;
    private final Class<?> mainClass;

    @Option(
            names = "--port",
            paramLabel = "N",
            description = "Where players log in; 0 picks a free port. Default: ${DEFAULT-VALUE}.")
    private int port = Protocol.DEFAULT_PORT;

    @Option(names = "--game", paramLabel = "DIR", description = ConfigKey.GAME_HELP)
    private @Nullable String game;

    @Option(names = "--map", paramLabel = "FILE", description = ConfigKey.MAP_HELP)
    private @Nullable String map;

    @Option(names = "--walls", paramLabel = "NAME,...", description = ConfigKey.WALLS_HELP)
    private @Nullable String walls;

    @Option(
            names = "--data",
            paramLabel = "DIR",
            description = "Holds the SQLite database that the nodes share. Default: the system's usual place.")
    private @Nullable String data;

    @Option(
            names = "--database",
            paramLabel = "JDBC-URL",
            description = "A PostgreSQL to share in its place. Put a URL with a password in "
                    + ServerConfig.DATABASE_VARIABLE + " instead.")
    private @Nullable String database;

    /** @param mainClass the entry point that each node's JVM runs */
    public ClusterCommand(Terminal terminal, Class<?> mainClass) {
        this.terminal = terminal;
        this.mainClass = mainClass;
    }

    @Override
    public Integer call() throws ConfigException, IOException {
        ClusterLibraries.require();
        var given = new EnumMap<ConfigKey, String>(ConfigKey.class);
        given.put(ConfigKey.PORT, Integer.toString(port));
        Optional.ofNullable(game).ifPresent(value -> given.put(ConfigKey.GAME, value));
        Optional.ofNullable(map).ifPresent(value -> given.put(ConfigKey.MAP, value));
        Optional.ofNullable(walls).ifPresent(value -> given.put(ConfigKey.WALLS, value));
        Optional.ofNullable(data).ifPresent(value -> given.put(ConfigKey.DATA, value));
        Optional.ofNullable(database).ifPresent(value -> given.put(ConfigKey.DATABASE, value));
        // Validate the settings here, so that a mistake is reported once, as a usage error, and not by every node.
        ServerConfig config = ServerConfig.read(null, given, terminal::variable, UserFolders.serverData());
        var unused = config.setup();
        // The URL may hold a password, and every user of the machine can read the nodes' command lines.
        given.remove(ConfigKey.DATABASE);
        Map<String, String> environment = config.databaseUrl()
                .map(url -> Map.of(ServerConfig.DATABASE_VARIABLE, url))
                .orElse(Map.of());

        List<Integer> ports = freePorts(ROLES.size());
        List<String> addresses = ports.stream().map(free -> "127.0.0.1:" + free).toList();
        var stopped = new CompletableFuture<Void>();
        var nodes = new ArrayList<NodeProcess>();
        boolean allEndedCleanly;
        try (var ignored = new StopSignals(() -> stopped.complete(null))) {
            for (int index = 0; index < ROLES.size() && !stopped.isDone(); index++) {
                given.put(ConfigKey.PORT, Integer.toString(index == 0 ? port : 0));
                given.put(ConfigKey.ROLES, ROLES.get(index));
                given.put(ConfigKey.CLUSTER_PORT, ports.get(index).toString());
                given.put(ConfigKey.SEEDS, String.join(",", addresses));
                var node = new NodeProcess(mainClass, "node " + (index + 1), given, environment, terminal.err());
                nodes.add(node);
                node.start(index == 0);
                // The first node creates the database and reports any error in the game, so the others wait for it.
                if (index == 0) {
                    node.awaitUp();
                }
            }
            for (NodeProcess node : nodes) {
                node.awaitUp();
            }
            int loginPort = nodes.get(0).awaitUp();
            terminal.err()
                    .println("Play with 'ninegrid connect 127.0.0.1:" + loginPort
                            + "', and look on with 'ninegrid admin cluster'"
                            + (database != null
                                    ? " and the same --database."
                                    : data != null ? " and the same --data." : "."));
            terminal.out().println("listening on 127.0.0.1:" + loginPort);
            stopped.join();
        } finally {
            allEndedCleanly = stop(nodes);
        }
        return allEndedCleanly ? ExitCode.OK : ExitCode.SOFTWARE;
    }

    /** Stops all nodes in parallel, waits for them, and returns whether all exited with 0. */
    private static boolean stop(List<NodeProcess> nodes) {
        List<CompletableFuture<Boolean>> stops =
                nodes.stream().map(NodeProcess::stop).toList();
        return !stops.stream().map(CompletableFuture::join).toList().contains(false);
    }

    private static List<Integer> freePorts(int count) throws IOException {
        if (count == 0) {
            return List.of();
        }
        try (var held = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return Stream.concat(Stream.of(held.getLocalPort()), freePorts(count - 1).stream())
                    .toList();
        }
    }
}
