package dev.ninegrid.launcher.testing;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.google.gson.JsonElement;
import dev.ninegrid.server.store.Database;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.apache.commons.lang3.function.Failable;

/** Nodes in processes of their own that play the {@link TradingRules}, with mutual TLS, on a schema of their own in PostgreSQL. */
public final class ProcessCluster implements AutoCloseable {
    public final String database;
    public final String schema = "cluster_" + UUID.randomUUID().toString().replace("-", "");

    private final Path folder;
    private final List<Member> members = new CopyOnWriteArrayList<>();
    /** Includes the processes of nodes that are still starting. */
    private final List<Process> processes = new CopyOnWriteArrayList<>();

    private final AtomicInteger started = new AtomicInteger();
    private final Set<InetAddress> cutOff = ConcurrentHashMap.newKeySet();

    /** One node. Its connections to other nodes come from the address {@code source}. */
    public record Member(String name, ServerProcess process, PartitionProxy wall, InetAddress source) {}

    public ProcessCluster(Path folder, String postgres) throws Exception {
        this.folder = folder;
        try (var connection = DriverManager.getConnection(postgres);
                var statement = connection.createStatement()) {
            statement.execute("CREATE SCHEMA " + schema);
        }
        database = postgres + "&currentSchema=" + schema;
        writeGame(Files.createDirectories(folder.resolve("game")));
        assertEquals(
                0,
                CommandRun.of("cluster", "key", folder.resolve("cluster.pem")).exitCode());
    }

    /** Its maps have an image that is larger than Artery's frame, so that it must be split on its way to the gates. */
    private static void writeGame(Path game) throws IOException {
        TestGameFolder.write(
                game, TradingRules.class, "<imagelayer name='noise'><image source='noise.png'/></imagelayer>");
        var noise = new BufferedImage(450, 450, BufferedImage.TYPE_INT_RGB);
        noise.setRGB(0, 0, 450, 450, new SplittableRandom(1).ints(450 * 450).toArray(), 0, 450);
        ImageIO.write(noise, "png", game.resolve("maps/noise.png").toFile());
    }

    /** Completes when it is up. */
    public CompletableFuture<Member> start(String roles) {
        return start(roles, seeds().toList());
    }

    /** Starts a node without seeds. It would create a new cluster, if the database did not list one. */
    public CompletableFuture<Member> startWithNoSeeds(String roles) {
        return start(roles, List.of());
    }

    private CompletableFuture<Member> start(String roles, List<Object> seeds) {
        return CompletableFuture.supplyAsync(
                Failable.asSupplier(() -> startNow(roles, seeds)), task -> new Thread(task).start());
    }

    private Member startNow(String roles, List<Object> seeds) throws IOException {
        int number = started.incrementAndGet();
        InetAddress source = InetAddress.getByAddress(new byte[] {127, 0, 1, (byte) number});
        int port;
        try (var free = new ServerSocket(0, 1, source)) {
            port = free.getLocalPort();
        }
        var wall = new PartitionProxy(
                new InetSocketAddress(source, port), from -> cutOff.contains(from) || cutOff.contains(source));
        var process = new ServerProcess(
                processes::add,
                List.of(
                        // Once a minute by default, so that short tests would miss what goes wrong with it.
                        "-Dpekko.remote.artery.advanced.compression.actor-refs.advertisement-interval=3s",
                        "-Dpekko.remote.artery.bind.hostname=" + source.getHostAddress(),
                        "-Dpekko.remote.artery.bind.port=" + port,
                        "-Dpekko.remote.artery.advanced.tcp.outbound-client-hostname=" + source.getHostAddress()),
                folder.resolve("node" + number + ".log"),
                Stream.concat(Stream.of(flagsOf(roles, wall.port(), database)), seeds.stream())
                        .toArray());
        var member = new Member("127.0.0.1:" + wall.port(), process, wall, source);
        members.add(member);
        return member;
    }

    private Object[] flagsOf(String roles, int clusterPort, String url) {
        return new Object[] {
            "server",
            "--port=0",
            "--roles",
            roles,
            "--cluster-port",
            clusterPort,
            "--database",
            url,
            "--cluster-key",
            folder.resolve("cluster.pem"),
            "--game",
            folder.resolve("game")
        };
    }

    private Stream<Object> seeds() {
        return members.isEmpty()
                ? Stream.empty()
                : Stream.of("--seeds=" + members.stream().map(Member::name).collect(Collectors.joining(",")));
    }

    /** Runs a node in this process, until it ends. */
    public CommandRun tryJoiningWith(String otherDatabase) {
        return CommandRun.of(Stream.concat(Stream.of(flagsOf("gate", 0, otherDatabase)), seeds())
                .toArray());
    }

    public void cutOff(Member member) {
        cutOff.add(member.source());
    }

    public Member hostOf(String map) {
        String name = CommandRun.of("admin", "cluster", "--database", database, "--json")
                .json()
                .getAsJsonArray("zones")
                .asList()
                .stream()
                .map(JsonElement::getAsJsonObject)
                .filter(zone -> zone.get("map").getAsString().equals(map))
                .findAny()
                .orElseThrow()
                .get("node")
                .getAsString();
        return members.stream()
                .filter(member -> member.name().equals(name))
                .findAny()
                .orElseThrow();
    }

    /** By the accounts' names. */
    public Map<String, String> saved(String key) throws IOException {
        try (Database store = Database.existingAt(database)) {
            return store.saves().valuesOf("bazaar." + key);
        }
    }

    public String logs() throws IOException {
        var all = new StringBuilder();
        for (int number = 1; number <= started.get(); number++) {
            all.append("Node ")
                    .append(number)
                    .append(":\n")
                    .append(Files.readString(folder.resolve("node" + number + ".log")));
        }
        return all.toString();
    }

    @Override
    public void close() throws IOException {
        processes.forEach(process -> process.destroyForcibly().onExit().join());
        for (Member member : members) {
            member.wall().close();
        }
    }
}
