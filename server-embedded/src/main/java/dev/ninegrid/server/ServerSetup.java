package dev.ninegrid.server;

import dev.ninegrid.Internal;
import dev.ninegrid.server.cluster.NodeSetup;
import dev.ninegrid.server.net.ConnectionAcceptor;
import dev.ninegrid.server.net.ServerTls;
import dev.ninegrid.server.net.TrustedProxies;
import dev.ninegrid.server.social.InventoryLookup;
import dev.ninegrid.server.social.RemoteChatConfig;
import dev.ninegrid.server.store.Database;
import dev.ninegrid.server.store.DatabaseLocation;
import dev.ninegrid.server.store.sql.StoreException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Executor;
import org.apache.commons.lang3.function.FailableConsumer;
import org.jspecify.annotations.Nullable;

/** A server's settings. By default it listens on a free loopback port, admits guests and stores nothing. */
public final class ServerSetup {
    public static final Duration DEFAULT_GRACE = Duration.ofSeconds(30);

    private static final String OWN_CERTIFICATE = "certificate.pem";

    /** Inputs and datagrams of all gates pass through one control thread, so further gates gain ever less. */
    private static final int MAX_DEFAULT_GATE_THREADS = 8;

    InetSocketAddress address = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
    String name = "Ninegrid";
    String publicAddress = "";
    String password = "";
    boolean guests = true;
    boolean registration = true;
    boolean sandbox;
    boolean developerNotices = true;
    boolean tlsOnLoopback;
    Duration grace = DEFAULT_GRACE;
    int gateThreads = 1;
    int maxPlayers = 5_000;
    int maxConnections = 20_000;
    int maxConnectionsPerAddress = 128;
    List<String> trustedProxies = List.of();
    FailableConsumer<String, IOException> beforeOpening = game -> {};
    /** For tests of the chat, in place of the items that the zones hold. */
    @Nullable
    InventoryLookup inventories;

    @Nullable
    RemoteChatConfig sharedChat;

    @Nullable
    NodeSetup node;

    @Nullable
    Path dataFolder;

    @Nullable
    Path recordFolder;

    @Nullable
    String databaseUrl;

    @Nullable
    Path certificate;

    @Nullable
    Path privateKey;

    @Nullable
    InetSocketAddress metricsAddress;

    /** Port 0 means any free port. Any address but loopback turns TLS on. */
    public ServerSetup address(InetSocketAddress value) {
        address = value;
        return this;
    }

    /** What players see in the lobby and in their list of recent servers. */
    public ServerSetup name(String value) {
        name = value;
        return this;
    }

    /** The gate's {@code HOST:PORT}, as the realm hands it out. Empty means wherever the player reached the realm. */
    public ServerSetup publicAddress(String value) {
        publicAddress = value;
        return this;
    }

    /** A password that every player must give, in addition to their own. Empty means none. */
    public ServerSetup password(String value) {
        password = value;
        return this;
    }

    public ServerSetup guests(boolean allowed) {
        guests = allowed;
        return this;
    }

    /** Whether players may make their own accounts. */
    public ServerSetup registration(boolean open) {
        registration = open;
        return this;
    }

    /** Lets any player knock their own unit back, which in a real game is a cheat. */
    public ServerSetup sandbox(boolean on) {
        sandbox = on;
        return this;
    }

    /** Whether the game's warnings and faults are shown in the chat to the owner and developers, besides being logged. */
    @Internal
    public ServerSetup developerNotices(boolean on) {
        developerNotices = on;
        return this;
    }

    /** For a server that players reach through a tunnel. */
    public ServerSetup tlsOnLoopback(boolean on) {
        tlsOnLoopback = on;
        return this;
    }

    /** How long a unit stays in the world after its player's connection has dropped. */
    public ServerSetup grace(Duration value) {
        grace = value;
        return this;
    }

    /** The number of threads that serve players' connections, from 1, which is the default. */
    public ServerSetup gateThreads(int count) {
        if (count < 1) {
            throw new IllegalArgumentException("A server needs at least one gate thread, not " + count + ".");
        }
        gateThreads = count;
        return this;
    }

    public int gateThreads() {
        return gateThreads;
    }

    /** The number of gate threads for a dedicated server. It leaves half of the cores to zones and path searches. */
    public static int gateThreadsFor(int cores) {
        return Math.max(1, Math.min(MAX_DEFAULT_GATE_THREADS, cores / 2));
    }

    /** The player limit. Players who are away (disconnected, within the grace period) count too. */
    public ServerSetup maxPlayers(int value) {
        maxPlayers = value;
        return this;
    }

    public ServerSetup maxConnections(int value) {
        maxConnections = value;
        return this;
    }

    /** Connections from the server's own machine are not counted. */
    public ServerSetup maxConnectionsPerAddress(int value) {
        maxConnectionsPerAddress = value;
        return this;
    }

    /**
     * Connections from these addresses or networks must begin with a PROXY header. Naming any turns TLS on, even on
     * loopback.
     */
    public ServerSetup trustedProxies(List<String> networks) {
        trustedProxies = List.copyOf(networks);
        return this;
    }

    /** Holds the SQLite database and the certificate that the server makes for itself. It need not exist yet. */
    public ServerSetup dataFolder(Path value) {
        dataFolder = value;
        return this;
    }

    /**
     * Records each zone in this folder while it has players. If it is not set, recordings that a debugger starts go to
     * the data folder.
     */
    public ServerSetup record(Path folder) {
        recordFolder = folder;
        return this;
    }

    /** A JDBC URL, in place of the data folder's database. */
    public ServerSetup database(String url) {
        databaseUrl = url;
        return this;
    }

    /** PEM files, in place of a certificate that the server makes. They turn TLS on, on loopback too. */
    public ServerSetup certificate(Path chain, Path key) {
        certificate = chain;
        privateKey = key;
        return this;
    }

    /** Where to serve {@code /health} and {@code /metrics}. */
    public ServerSetup metrics(InetSocketAddress value) {
        metricsAddress = value;
        return this;
    }

    /** A chat service that runs apart, in place of the server's own. */
    public ServerSetup sharedChat(RemoteChatConfig value) {
        sharedChat = value;
        return this;
    }

    /** Makes the server a cluster node. Unless a certificate is given, players see the one in the node's key file. */
    public ServerSetup node(NodeSetup value) {
        node = value;
        return this;
    }

    /**
     * Runs with the game's id once the game has loaded, before the database is opened. If it throws, the start fails.
     */
    public ServerSetup beforeOpening(FailableConsumer<String, IOException> step) {
        beforeOpening = step;
        return this;
    }

    public ServerSetup belongings(InventoryLookup value) {
        inventories = value;
        return this;
    }

    /** Null if connections are plain. */
    @Nullable
    ServerTls openTls(Executor handshakers) throws IOException {
        if (certificate != null && privateKey != null) {
            return ServerTls.fromPem(certificate, privateKey, handshakers);
        }
        if (!tlsOnLoopback && trustedProxies.isEmpty() && address.getAddress().isLoopbackAddress()) {
            return null;
        }
        // Clients accept a gate only if it has the same certificate as the realm.
        if (node != null && node.key() != null) {
            return ServerTls.fromPem(node.key(), node.key(), handshakers);
        }
        return dataFolder == null
                ? ServerTls.temporary(handshakers)
                : ServerTls.selfSigned(dataFolder.resolve(OWN_CERTIFICATE), handshakers);
    }

    @Nullable
    Path recordingsFolder() {
        return recordFolder != null || dataFolder == null ? recordFolder : dataFolder.resolve("recordings");
    }

    ConnectionAcceptor.ConnectionLimits limits() {
        return new ConnectionAcceptor.ConnectionLimits(
                maxConnections, maxConnectionsPerAddress, TrustedProxies.of(trustedProxies));
    }

    Database openDatabase() throws StoreException {
        if (dataFolder != null) {
            return new DatabaseLocation(dataFolder, databaseUrl).openForServer();
        }
        return databaseUrl == null ? Database.inMemory() : Database.at(databaseUrl);
    }
}
