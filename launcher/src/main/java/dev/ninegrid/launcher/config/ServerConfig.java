package dev.ninegrid.launcher.config;

import dev.ninegrid.client.ServerAddress;
import dev.ninegrid.launcher.product.Product;
import dev.ninegrid.map.geometry.WallNames;
import dev.ninegrid.protocol.Protocol;
import dev.ninegrid.server.ServerSetup;
import dev.ninegrid.server.cluster.NodeRole;
import dev.ninegrid.server.cluster.NodeSetup;
import dev.ninegrid.server.social.RemoteChatConfig;
import dev.ninegrid.text.UntrustedText;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A game server's settings. */
public final class ServerConfig {
    public static final String PASSWORD_VARIABLE = "NINEGRID_SERVER_PASSWORD";
    public static final String DATABASE_VARIABLE = "NINEGRID_DATABASE";
    public static final String CHAT_SECRET_VARIABLE = "NINEGRID_CHAT_SECRET";

    private final ConfigValues values;
    private final Path defaultDataFolder;

    private ServerConfig(ConfigValues values, Path defaultDataFolder) {
        this.values = values;
        this.defaultDataFolder = defaultDataFolder;
    }

    /**
     * Checks every setting by itself. {@link #setup} checks how they fit together.
     *
     * @throws IOException if the file cannot be read
     */
    public static ServerConfig read(
            @Nullable Path file,
            Map<ConfigKey, String> flags,
            Function<String, Optional<String>> variables,
            Path defaultDataFolder)
            throws ConfigException, IOException {
        return new ServerConfig(new ConfigValues(ConfigKey.OF_SERVER, file, flags, variables), defaultDataFolder);
    }

    public ServerSetup setup() throws ConfigException {
        ServerSetup setup = values.listening(values.number(ConfigKey.PORT).orElse(Protocol.DEFAULT_PORT), dataFolder());
        values.bool(ConfigKey.SANDBOX).ifPresent(setup::sandbox);
        values.path(ConfigKey.RECORD).ifPresent(setup::record);
        setup.name(values.text(ConfigKey.NAME).orElse(Product.current().title()));
        databaseUrl().ifPresent(setup::database);
        values.text(ConfigKey.PUBLIC_ADDRESS).ifPresent(setup::publicAddress);
        values.text(ConfigKey.PASSWORD).ifPresent(setup::password);
        values.bool(ConfigKey.GUESTS).ifPresent(setup::guests);
        values.bool(ConfigKey.REGISTRATION).ifPresent(setup::registration);
        values.number(ConfigKey.GRACE_SECONDS).map(Duration::ofSeconds).ifPresent(setup::grace);
        values.number(ConfigKey.MAX_PLAYERS).ifPresent(setup::maxPlayers);
        setup.gateThreads(values.number(ConfigKey.GATE_THREADS)
                .orElse(ServerSetup.gateThreadsFor(Runtime.getRuntime().availableProcessors())));
        Optional<Integer> metricsPort = values.number(ConfigKey.METRICS_PORT);
        if (metricsPort.isPresent()) {
            setup.metrics(values.resolve(ConfigKey.METRICS_BIND, metricsPort.get()));
        }
        Optional<ServerAddress> chat = values.address(ConfigKey.CHAT_SERVER);
        if (chat.isPresent()) {
            setup.sharedChat(sharedChatAt(chat.get()));
        }
        if (Stream.of(
                        ConfigKey.ROLES,
                        ConfigKey.SEEDS,
                        ConfigKey.CLUSTER_BIND,
                        ConfigKey.CLUSTER_PORT,
                        ConfigKey.CLUSTER_KEY)
                .anyMatch(key -> values.text(key).isPresent())) {
            setup.node(node());
        }
        return setup;
    }

    private NodeSetup node() throws ConfigException {
        ClusterLibraries.require();
        Set<NodeRole> roles = values.text(ConfigKey.ROLES)
                .map(given -> ValueFormat.ListFormat.itemsIn(given).stream()
                        .map(NodeRole::valueOf)
                        .collect(Collectors.toSet()))
                .orElse(EnumSet.allOf(NodeRole.class));
        InetSocketAddress address = values.resolve(
                values.text(ConfigKey.CLUSTER_BIND).isPresent() ? ConfigKey.CLUSTER_BIND : ConfigKey.BIND,
                values.number(ConfigKey.CLUSTER_PORT).orElse(Protocol.DEFAULT_CLUSTER_PORT));
        if (address.getAddress().isAnyLocalAddress()) {
            throw new ConfigException(
                    "Other nodes need one address for this one. Give it as cluster_bind, such as 10.0.0.5.");
        }
        var seeds = new ArrayList<InetSocketAddress>();
        for (String given :
                ValueFormat.ListFormat.itemsIn(values.text(ConfigKey.SEEDS).orElse(""))) {
            ServerAddress seed = ServerAddress.parse(given);
            var resolved = new InetSocketAddress(seed.host(), seed.port());
            if (resolved.isUnresolved()) {
                throw new ConfigException("seeds has '" + UntrustedText.excerpt(seed.host())
                        + "', which is no known address. Check its spelling.");
            }
            seeds.add(resolved);
        }
        try {
            var node = new NodeSetup(
                    roles, address, seeds, values.path(ConfigKey.CLUSTER_KEY).orElse(null));
            if (!node.isOnLoopback()
                    && databaseUrl()
                            .filter(url -> url.startsWith("jdbc:postgresql:"))
                            .isEmpty()) {
                throw new ConfigException(
                        "Nodes on several machines must share a PostgreSQL. Give its JDBC URL as database.");
            }
            return node;
        } catch (IllegalArgumentException unsafe) {
            throw new ConfigException(String.valueOf(unsafe.getMessage()));
        }
    }

    private RemoteChatConfig sharedChatAt(ServerAddress address) throws ConfigException {
        return new RemoteChatConfig(
                address.host(),
                address.port(),
                values.text(ConfigKey.CHAT_NAME)
                        .orElseThrow(
                                () -> new ConfigException(
                                        "chat_server needs chat_name. Give this server's name among the chat service's game_servers.")),
                values.text(ConfigKey.CHAT_SECRET)
                        .orElseThrow(() -> new ConfigException(
                                "chat_server needs this server's secret. Put \"chat_secret\" in the config file, or set "
                                        + CHAT_SECRET_VARIABLE + ".")),
                values.text(ConfigKey.CHAT_FINGERPRINT).orElse(""));
    }

    public @Nullable Path game() {
        return values.path(ConfigKey.GAME).orElse(null);
    }

    public @Nullable Path map() {
        return values.path(ConfigKey.MAP).orElse(null);
    }

    public WallNames walls() {
        return values.text(ConfigKey.WALLS).map(WallNames::parse).orElse(WallNames.NONE);
    }

    public Path dataFolder() {
        return values.path(ConfigKey.DATA).orElse(defaultDataFolder);
    }

    public Optional<String> databaseUrl() {
        return values.text(ConfigKey.DATABASE);
    }

    public String logLevel() {
        return values.logLevel();
    }
}
