package dev.ninegrid.launcher.config;

import dev.ninegrid.client.ServerAddress;
import dev.ninegrid.map.WallNames;
import dev.ninegrid.protocol.PlayerText;
import dev.ninegrid.protocol.Protocol;
import dev.ninegrid.server.ServerSetup;
import dev.ninegrid.server.node.NodeRole;
import dev.ninegrid.server.node.NodeSetup;
import dev.ninegrid.server.social.SharedChat;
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

    private final Settings settings;
    private final Path usualDataFolder;

    private ServerConfig(Settings settings, Path usualDataFolder) {
        this.settings = settings;
        this.usualDataFolder = usualDataFolder;
    }

    /**
     * Checks every setting by itself. {@link #setup} checks how they fit together.
     *
     * @throws IOException if the file cannot be read
     */
    public static ServerConfig read(
            @Nullable Path file,
            Map<Key, String> flags,
            Function<String, Optional<String>> variables,
            Path usualDataFolder)
            throws ConfigException, IOException {
        return new ServerConfig(new Settings(Key.OF_SERVER, file, flags, variables), usualDataFolder);
    }

    public ServerSetup setup() throws ConfigException {
        ServerSetup setup = settings.listening(settings.number(Key.PORT).orElse(Protocol.DEFAULT_PORT), dataFolder());
        settings.truth(Key.SANDBOX).ifPresent(setup::sandbox);
        settings.path(Key.RECORD).ifPresent(setup::record);
        settings.text(Key.NAME).ifPresent(setup::name);
        databaseUrl().ifPresent(setup::database);
        settings.text(Key.PUBLIC_ADDRESS).ifPresent(setup::publicAddress);
        settings.text(Key.PASSWORD).ifPresent(setup::password);
        settings.truth(Key.GUESTS).ifPresent(setup::guests);
        settings.truth(Key.REGISTRATION).ifPresent(setup::registration);
        settings.number(Key.GRACE_SECONDS).map(Duration::ofSeconds).ifPresent(setup::grace);
        settings.number(Key.MAX_PLAYERS).ifPresent(setup::maxPlayers);
        Optional<Integer> metricsPort = settings.number(Key.METRICS_PORT);
        if (metricsPort.isPresent()) {
            setup.metrics(settings.resolve(Key.METRICS_BIND, metricsPort.get()));
        }
        Optional<ServerAddress> chat = settings.address(Key.CHAT_SERVER);
        if (chat.isPresent()) {
            setup.sharedChat(sharedChatAt(chat.get()));
        }
        if (Stream.of(Key.ROLES, Key.SEEDS, Key.CLUSTER_BIND, Key.CLUSTER_PORT, Key.CLUSTER_KEY)
                .anyMatch(key -> settings.text(key).isPresent())) {
            setup.node(node());
        }
        return setup;
    }

    private NodeSetup node() throws ConfigException {
        Set<NodeRole> roles = settings.text(Key.ROLES)
                .map(given -> Form.Listing.itemsIn(given).stream()
                        .map(NodeRole::valueOf)
                        .collect(Collectors.toSet()))
                .orElse(EnumSet.allOf(NodeRole.class));
        InetSocketAddress address = settings.resolve(
                settings.text(Key.CLUSTER_BIND).isPresent() ? Key.CLUSTER_BIND : Key.BIND,
                settings.number(Key.CLUSTER_PORT).orElse(Protocol.DEFAULT_CLUSTER_PORT));
        if (address.getAddress().isAnyLocalAddress()) {
            throw new ConfigException(
                    "Other nodes need one address for this one. Give it as cluster_bind, such as 10.0.0.5.");
        }
        var seeds = new ArrayList<InetSocketAddress>();
        for (String given : Form.Listing.itemsIn(settings.text(Key.SEEDS).orElse(""))) {
            ServerAddress seed = ServerAddress.parse(given);
            var resolved = new InetSocketAddress(seed.host(), seed.port());
            if (resolved.isUnresolved()) {
                throw new ConfigException("seeds has '" + PlayerText.excerpt(seed.host())
                        + "', which is no known address. Check its spelling.");
            }
            seeds.add(resolved);
        }
        try {
            var node = new NodeSetup(
                    roles, address, seeds, settings.path(Key.CLUSTER_KEY).orElse(null));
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

    private SharedChat sharedChatAt(ServerAddress address) throws ConfigException {
        return new SharedChat(
                address.host(),
                address.port(),
                settings.text(Key.CHAT_NAME)
                        .orElseThrow(
                                () -> new ConfigException(
                                        "chat_server needs chat_name. Give this server's name among the chat service's game_servers.")),
                settings.text(Key.CHAT_SECRET)
                        .orElseThrow(() -> new ConfigException(
                                "chat_server needs this server's secret. Put \"chat_secret\" in the config file, or set "
                                        + CHAT_SECRET_VARIABLE + ".")),
                settings.text(Key.CHAT_FINGERPRINT).orElse(""));
    }

    public @Nullable Path game() {
        return settings.path(Key.GAME).orElse(null);
    }

    public @Nullable Path map() {
        return settings.path(Key.MAP).orElse(null);
    }

    public WallNames walls() {
        return settings.text(Key.WALLS).map(WallNames::parse).orElse(WallNames.NONE);
    }

    public Path dataFolder() {
        return settings.path(Key.DATA).orElse(usualDataFolder);
    }

    public Optional<String> databaseUrl() {
        return settings.text(Key.DATABASE);
    }

    public String logLevel() {
        return settings.logLevel();
    }
}
