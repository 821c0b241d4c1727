package dev.ninegrid.launcher.config;

import dev.ninegrid.protocol.Protocol;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The settings of the server and of the chat service. Each is a key of a config file, and with dashes a flag. */
public enum ConfigKey {
    BIND(
            new ValueFormat.TextFormat("ADDR", 1, 255),
            "The address to listen on; 0.0.0.0 lets other machines in. Default: 127.0.0.1."),
    PORT(
            new ValueFormat.IntegerFormat(0, 65_535),
            "For TCP and UDP; 0 picks a free port. Default: " + Protocol.DEFAULT_PORT + "."),
    NAME(new ValueFormat.TextFormat("NAME", 1, 60), "The server's name, as players see it. Default: Ninegrid."),
    GAME(new ValueFormat.PathFormat("DIR"), ConfigKey.GAME_HELP),
    MAP(new ValueFormat.PathFormat("FILE"), ConfigKey.MAP_HELP),
    WALLS(new ValueFormat.TiledNamesFormat(), ConfigKey.WALLS_HELP),
    DATA(
            new ValueFormat.PathFormat("DIR"),
            "Holds the database and the server's own certificate. Default: the system's usual place."),
    DATABASE(
            new ValueFormat.JdbcUrlFormat(),
            "A jdbc:postgresql: or jdbc:sqlite: URL, in place of the data folder's database. Put one with a password in the config file or in "
                    + ServerConfig.DATABASE_VARIABLE + "."),
    PUBLIC_ADDRESS(
            new ValueFormat.HostAndPortFormat(Protocol.DEFAULT_PORT),
            "Where players are sent after login. Default: wherever they reached the server."),
    GUESTS(new ValueFormat.BooleanFormat(), "Admits players who have no account. Default: yes."),
    REGISTRATION(new ValueFormat.BooleanFormat(), "Lets players make their own accounts. Default: yes."),
    PASSWORD(new ValueFormat.SecretFormat(ServerConfig.PASSWORD_VARIABLE, 0), "What everyone must know to come in."),
    SANDBOX(
            new ValueFormat.BooleanFormat(),
            "Lets players knock their own units back, as local play does. In a real game that is a cheat."),
    RECORD(
            new ValueFormat.PathFormat("DIR"),
            "Records each zone there while it has players, for 'ninegrid replay'. Default: off."),
    TLS(
            new ValueFormat.BooleanFormat(),
            "Uses TLS on loopback too, as for a tunnel. On any other address it is always on."),
    TLS_CERTIFICATE(new ValueFormat.PathFormat("FILE"), "A PEM certificate chain. Default: one that the server makes."),
    TLS_KEY(new ValueFormat.PathFormat("FILE"), "That certificate's PEM private key."),
    GRACE_SECONDS(
            new ValueFormat.IntegerFormat(0, 3_600),
            "How long a unit stands after its player's link drops. Default: 30."),
    MAX_PLAYERS(new ValueFormat.IntegerFormat(1, 100_000), "Those who are away count too. Default: 5000."),
    MAX_CONNECTIONS(
            new ValueFormat.IntegerFormat(1, 1_000_000),
            "Logged in or not; a player has one for play and one for chat. Default: 20000."),
    MAX_CONNECTIONS_PER_ADDRESS(
            new ValueFormat.IntegerFormat(1, 1_000_000), "The server's own machine is exempt. Default: 128."),
    GATE_THREADS(
            new ValueFormat.IntegerFormat(1, 64),
            "Threads that send frames to players. Default: half of the cores, from 1 to 8."),
    TRUSTED_PROXIES(
            new ValueFormat.ProxiesFormat(),
            "Addresses or networks of load balancers that send the PROXY protocol. Turns TLS on. Default: none."),
    CHAT_SERVER(
            new ValueFormat.HostAndPortFormat(Protocol.DEFAULT_CHAT_PORT),
            "A 'ninegrid chat-server' to use. Default: a chat service inside this server."),
    CHAT_NAME(new ValueFormat.GameServerNameFormat(), "This server's name among that service's game_servers."),
    CHAT_SECRET(ValueFormat.GameServersFormat.SECRET, "Its secret there."),
    CHAT_FINGERPRINT(
            new ValueFormat.FingerprintFormat(),
            "The certificate that the service prints. Default: any that this system trusts."),
    ROLES(
            new ValueFormat.RolesFormat(),
            "Makes it a node of a cluster: any of realm, gate, zone and chat. Default with --seeds: all."),
    SEEDS(
            new ValueFormat.SeedsFormat(),
            "The nodes to join through; give all nodes the same list. Default: starts a cluster."),
    CLUSTER_BIND(
            new ValueFormat.TextFormat("ADDR", 1, 255),
            "The address at which other nodes reach it. Default: that of --bind."),
    CLUSTER_PORT(
            new ValueFormat.IntegerFormat(0, 65_535),
            "For other nodes; 0 picks a free port. Default: " + Protocol.DEFAULT_CLUSTER_PORT + "."),
    CLUSTER_KEY(
            new ValueFormat.PathFormat("FILE"), "From 'ninegrid cluster key', for mutual TLS. Needed off loopback."),
    METRICS_PORT(
            new ValueFormat.IntegerFormat(0, 65_535),
            "Serves /health and /metrics; 0 picks a free port. Default: off."),
    METRICS_BIND(new ValueFormat.TextFormat("ADDR", 1, 255), "The address for those. Default: 127.0.0.1."),
    LOG_LEVEL(
            new ValueFormat.ChoiceFormat("LEVEL", "error|warn|info|debug"),
            "error, warn, info or debug. Default: info."),

    // The remaining keys are only for the chat service.
    SERVICE_PORT(
            "port",
            new ValueFormat.IntegerFormat(0, 65_535),
            "For players and game servers; 0 picks a free port. Default: " + Protocol.DEFAULT_CHAT_PORT + "."),
    SERVICE_DATA(
            "data",
            new ValueFormat.PathFormat("DIR"),
            "Holds the service's own certificate. Default: the system's usual place."),
    SERVICE_ADDRESS(
            "public_address",
            new ValueFormat.HostAndPortFormat(Protocol.DEFAULT_CHAT_PORT),
            "Where players are sent for chat. Default: wherever their game server reached the service."),
    GAME_SERVERS(new ValueFormat.GameServersFormat(), "The secret of each game server, by its name."),
    KEEP_SECONDS(
            new ValueFormat.IntegerFormat(0, 86_400),
            "How long a lost game server's players can chat on. Default: 300.");

    public static final List<ConfigKey> OF_SERVER = List.copyOf(EnumSet.range(BIND, LOG_LEVEL));
    public static final List<ConfigKey> OF_CHAT_SERVICE = List.of(
            BIND,
            SERVICE_PORT,
            GAME_SERVERS,
            KEEP_SECONDS,
            SERVICE_ADDRESS,
            SERVICE_DATA,
            TLS,
            TLS_CERTIFICATE,
            TLS_KEY,
            MAX_CONNECTIONS,
            MAX_CONNECTIONS_PER_ADDRESS,
            TRUSTED_PROXIES,
            LOG_LEVEL);

    public static final String GAME_HELP =
            "A game's folder, reloaded when it is built or saved. Default: the bundled game.";
    public static final String MAP_HELP =
            "A Tiled or Moving AI map, reloaded when it is saved. With --game, players start on it; alone, it has no rules.";

    public static final String WALLS_HELP = "Further layers that block, or properties that do where they are true.";

    private final String spelling;
    private final ValueFormat format;
    private final String help;

    ConfigKey(ValueFormat format, String help) {
        this("", format, help);
    }

    ConfigKey(String spelling, ValueFormat format, String help) {
        this.spelling = spelling;
        this.format = format;
        this.help = help;
    }

    ValueFormat format() {
        return format;
    }

    String help() {
        return help;
    }

    /** The environment variable that can give the value. It wins over the file, and a flag wins over it. */
    Optional<String> variable() {
        return switch (this) {
            case DATABASE -> Optional.of(ServerConfig.DATABASE_VARIABLE);
            case METRICS_BIND -> Optional.of("NINEGRID_METRICS_BIND");
            default -> format.variable();
        };
    }

    String inFile() {
        return spelling.isEmpty() ? name().toLowerCase(Locale.ROOT) : spelling;
    }

    public String flag() {
        return "--" + inFile().replace('_', '-');
    }
}
