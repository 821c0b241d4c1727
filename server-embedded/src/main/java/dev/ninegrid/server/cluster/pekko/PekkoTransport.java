package dev.ninegrid.server.cluster.pekko;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import dev.ninegrid.protocol.Protocol;
import dev.ninegrid.protocol.wire.Nodes;
import dev.ninegrid.protocol.wire.Nodes.NodeMessage;
import dev.ninegrid.server.cluster.ClusterTransport;
import dev.ninegrid.server.cluster.NodeInfo;
import dev.ninegrid.server.cluster.NodeRole;
import dev.ninegrid.server.cluster.NodeSetup;
import dev.ninegrid.server.store.Database;
import io.netty.util.NetUtil;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.Collectors;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.pekko.Done;
import org.apache.pekko.actor.Address;
import org.apache.pekko.actor.AddressFromURIString;
import org.apache.pekko.actor.BootstrapSetup;
import org.apache.pekko.actor.CoordinatedShutdown;
import org.apache.pekko.actor.setup.ActorSystemSetup;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.ActorSystem;
import org.apache.pekko.actor.typed.Props;
import org.apache.pekko.actor.typed.javadsl.Behaviors;
import org.apache.pekko.cluster.Cluster;
import org.apache.pekko.remote.RemoteTransportException;
import org.apache.pekko.remote.artery.tcp.SSLEngineProviderSetup;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The cluster transport on Pekko: one node's actor system, from binding its port to leaving the cluster. */
public final class PekkoTransport implements ClusterTransport {
    private static final Logger LOG = LoggerFactory.getLogger(PekkoTransport.class);
    private static final String SYSTEM = "ninegrid";
    private static final Duration REMIND_AFTER = Duration.ofSeconds(15);
    private static final Duration TIME_TO_END = Duration.ofSeconds(2);

    private final NodeSetup setup;
    private final ClusterDiscovery discovery;
    private final ActorSystem<Void> system;
    private final Cluster cluster;
    private final NodeInfo self;
    private final LongAdder bytesSent = new LongAdder();
    private final CompletableFuture<Void> up = new CompletableFuture<>();
    private final CompletableFuture<Void> ready = new CompletableFuture<>();
    private final CompletableFuture<String> expulsion = new CompletableFuture<>();
    private volatile @Nullable JoinedState joined;
    private volatile boolean ending;

    private record JoinedState(ListenerDispatcher node, ReliableChannels channels, ActorRef<Nodes.ToZone> zones) {}

    /**
     * Listens for other nodes, but does not join a cluster yet.
     *
     * @throws IOException with a message for the operator
     */
    public static ClusterTransport bind(NodeSetup setup, Database database) throws IOException {
        ActorSystemSetup parts = ActorSystemSetup.create(BootstrapSetup.create(configOf(setup, database.identity())));
        if (setup.key() != null) {
            var tls = new MutualTls(setup.key());
            parts = parts.withSetup(SSLEngineProviderSetup.create(any -> tls));
        }
        try {
            return new PekkoTransport(
                    setup,
                    new ClusterDiscovery(database.orders()),
                    ActorSystem.create(Behaviors.empty(), SYSTEM, parts));
        } catch (RemoteTransportException unbound) {
            throw new IOException(
                    "Cannot listen for other nodes on %s (%s). Choose a free cluster_port, and an address of this machine."
                            .formatted(
                                    NetUtil.toSocketAddressString(setup.address()),
                                    ExceptionUtils.getRootCause(unbound).getMessage()),
                    unbound);
        }
    }

    private static Config configOf(NodeSetup setup, String database) {
        Config own = ConfigFactory.parseMap(Map.of(
                "pekko.remote.artery.canonical.hostname",
                hostOf(setup.address()),
                "pekko.remote.artery.canonical.port",
                setup.address().getPort(),
                "pekko.remote.artery.transport",
                setup.key() == null ? "tcp" : "tls-tcp",
                "pekko.cluster.roles",
                setup.roles().stream().map(String::valueOf).toList(),
                JoinCompatibilityCheck.DATABASE,
                database,
                JoinCompatibilityCheck.PROTOCOL,
                Protocol.VERSION));
        // The defaults stay unresolved, so that settings which Pekko derives from a changed value follow it.
        return ConfigFactory.systemProperties()
                .withFallback(own)
                .withFallback(ConfigFactory.parseResources(PekkoTransport.class, "node.conf"))
                .withFallback(ConfigFactory.defaultReferenceUnresolved())
                .resolve();
    }

    /** Pekko compares addresses as text, so "localhost" would not be 127.0.0.1. */
    private static String hostOf(InetSocketAddress address) {
        String text = NetUtil.toAddressString(address.getAddress());
        return text.contains(":") ? "[" + text + "]" : text;
    }

    private PekkoTransport(NodeSetup setup, ClusterDiscovery discovery, ActorSystem<Void> system) {
        this.discovery = discovery;
        this.setup = setup;
        this.system = system;
        cluster = Cluster.get(system);
        self = new NodeInfo(
                cluster.selfUniqueAddress().longUid(), ReliableChannels.nameOf(cluster.selfAddress()), setup.roles());
    }

    @Override
    public NodeInfo self() {
        return self;
    }

    @Override
    public InetSocketAddress address() {
        return new InetSocketAddress(
                setup.address().getAddress(), cluster.selfAddress().getPort().orElseThrow());
    }

    @Override
    public CompletableFuture<Void> join(TransportListener listener, Executor loop) {
        var node = new ListenerDispatcher(listener, loop);
        var channels = new ReliableChannels(node, self.id(), bytesSent);
        joined = new JoinedState(node, channels, ActorPlacement.shardZones(system, node));
        node.tell(own -> own.joined(self));
        var unused = system.systemActorOf(channels.behavior(), ReliableChannels.NAME, Props.empty());
        if (self.is(NodeRole.REALM)) {
            ActorPlacement.startSingleton(Nodes.Singleton.Kind.COORDINATOR, NodeRole.REALM, system, node);
        }
        if (self.is(NodeRole.CHAT)) {
            ActorPlacement.startSingleton(Nodes.Singleton.Kind.CHAT, NodeRole.CHAT, system, node);
        }
        cluster.registerOnMemberUp(() -> {
            up.complete(null);
            // Otherwise the next node of a rolling restart would move its zones to every node but this one.
            var unusedWait = (self.is(NodeRole.ZONE) ? ActorPlacement.whenRegistered(system) : up)
                    .thenRun(() -> ready.complete(null));
        });
        // After a partition, Pekko may never finish terminating, so the step before that already counts as the end.
        CoordinatedShutdown.get(system)
                .addTask(CoordinatedShutdown.PhaseBeforeActorSystemTerminate(), "report-end", () -> {
                    ended();
                    return CompletableFuture.completedFuture(Done.getInstance());
                });
        var unusedEnd = system.getWhenTerminated().thenRun(this::ended);
        var joiner = new Thread(this::keepJoining, "join");
        joiner.setDaemon(true);
        joiner.start();
        return ready;
    }

    private void keepJoining() {
        try {
            while (true) {
                List<Address> seeds = seedsForNow();
                cluster.joinSeedNodes(seeds);
                if (up.thenApply(done -> true)
                        .completeOnTimeout(false, REMIND_AFTER.toSeconds(), TimeUnit.SECONDS)
                        .join()) {
                    ready.join();
                    discovery.end();
                    return;
                }
                LOG.warn(
                        "Still waiting to join the cluster at {}. Check that the first seed runs, that the cluster ports are open, and that all nodes have the same cluster_key.",
                        seeds.stream().map(ReliableChannels::nameOf).collect(Collectors.joining(", ")));
            }
        } catch (IOException | CompletionException failure) {
            ready.completeExceptionally(failure);
        }
    }

    /**
     * Pekko lets the first seed found a cluster whenever the other seeds are silent, which during a partition would
     * create a second cluster. So the first seed asks the database for a running node first.
     */
    private List<Address> seedsForNow() throws IOException {
        List<Address> seeds = setup.seeds().stream()
                .map(seed -> new Address("pekko", SYSTEM, hostOf(seed), seed.getPort()))
                .toList();
        if (!seeds.isEmpty() && !seeds.get(0).equals(cluster.selfAddress())) {
            return seeds;
        }
        return discovery
                .otherNode(self.name())
                .map(running -> List.of(AddressFromURIString.parse("pekko://" + SYSTEM + "@" + running)))
                .orElse(seeds.isEmpty() ? List.of(cluster.selfAddress()) : seeds);
    }

    private void ended() {
        if (!ending) {
            boolean refused = CoordinatedShutdown.get(system)
                    .getShutdownReason()
                    .equals(Optional.of(CoordinatedShutdown.incompatibleConfigurationDetectedReason()));
            String why = refused
                    ? "The cluster has refused this node, whose database or protocol version is not the cluster's. Give all nodes the same --database."
                    : "This node has been put out of the cluster, since it and most of the others could not reach each other. Start it again.";
            fail(why);
        }
    }

    private void fail(String why) {
        var failure = new IOException(why);
        up.completeExceptionally(failure);
        ready.completeExceptionally(failure);
        expulsion.complete(why);
    }

    @Override
    public void withdraw(String why) {
        var unused = leave().thenRun(() -> fail(why));
    }

    @Override
    public CompletableFuture<String> expulsion() {
        return expulsion;
    }

    private JoinedState joined() {
        return Objects.requireNonNull(joined);
    }

    @Override
    public void send(long node, NodeMessage envelope) {
        if (node == self.id()) {
            long nowNanos = System.nanoTime();
            joined().node().tell(listener -> listener.receive(node, envelope, nowNanos));
        } else {
            joined().channels().to(node).ifPresent(queue -> queue.add(envelope));
        }
    }

    @Override
    public boolean isBackedUp(long node) {
        return node != self.id()
                && joined().channels().to(node).map(OutboundQueue::isBackedUp).orElse(true);
    }

    @Override
    public void send(Nodes.ToZone message) {
        bytesSent.add(message.getSerializedSize());
        joined().zones().tell(message);
    }

    @Override
    public long bytesSent() {
        return bytesSent.sum();
    }

    @Override
    public CompletableFuture<Void> leave() {
        ending = true;
        return CoordinatedShutdown.get(system)
                .runAll(CoordinatedShutdown.unknownReason())
                .<Void>handle((done, failure) -> null)
                .toCompletableFuture();
    }

    @Override
    public void close() {
        ending = true;
        system.terminate();
        // A TLS stream whose other end stays open can keep Pekko from ending.
        system.getWhenTerminated()
                .<Void>thenApply(done -> null)
                .toCompletableFuture()
                .completeOnTimeout(null, TIME_TO_END.toSeconds(), TimeUnit.SECONDS)
                .join();
    }
}
