package dev.ninegrid.server;

import dev.ninegrid.protocol.wire.Nodes;
import dev.ninegrid.protocol.wire.Nodes.NodeMessage;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.protocol.wire.Wire.Closed.Code;
import dev.ninegrid.server.cluster.ChatNode;
import dev.ninegrid.server.cluster.ClusterMembers;
import dev.ninegrid.server.cluster.ClusterSingletons;
import dev.ninegrid.server.cluster.ClusterTransport;
import dev.ninegrid.server.cluster.NodeInfo;
import dev.ninegrid.server.cluster.NodeRole;
import dev.ninegrid.server.cluster.NodeRpc;
import dev.ninegrid.server.cluster.ReceivedMessage;
import dev.ninegrid.server.cluster.coordinator.Coordinator;
import dev.ninegrid.server.cluster.gate.ClusterGates;
import dev.ninegrid.server.cluster.gate.GateNode;
import dev.ninegrid.server.cluster.zone.ZoneNode;
import dev.ninegrid.server.game.LoadedGame;
import dev.ninegrid.server.gate.GateGroup;
import dev.ninegrid.server.link.AdminTarget;
import dev.ninegrid.server.link.Announcement;
import dev.ninegrid.server.link.GateAdmissionLink;
import dev.ninegrid.server.net.DisconnectException;
import dev.ninegrid.server.net.NetworkService;
import dev.ninegrid.server.net.ServiceSelector;
import dev.ninegrid.server.watchdog.HealthProblem;
import dev.ninegrid.text.UserMessage;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The topology of a cluster node. It passes each cluster event and message to the role that handles it. */
final class ClusterNode implements Topology, ClusterTransport.TransportListener {
    private static final Logger LOG = LoggerFactory.getLogger(ClusterNode.class);

    /** Time for this node's last status to reach the others before it stops. */
    private static final Duration FINAL_STATUS_DELAY = Duration.ofMillis(300);

    /** A dead coordinator is replaced within about 20 s. */
    private static final int SECONDS_WITHOUT_COORDINATOR = 45;

    private final TopologyDependencies dependencies;
    private final ClusterTransport transport;
    private final NodeInfo self;
    private final NodeRpc rpc;
    private final ClusterSingletons singletons = new ClusterSingletons();
    private final ClusterGates gates;
    private final GateNode gateNode;
    private final ZoneNode zoneNode;
    private final ChatNode chatNode;
    private final Map<Nodes.Singleton.Kind, NodeMessage.Builder> ownSingletons =
            new EnumMap<>(Nodes.Singleton.Kind.class);
    private final NodeStatusPublisher status;
    private final CompletableFuture<Void> allNodesDraining = new CompletableFuture<>();
    private LoadedGame game;
    private int secondsWithoutCoordinator;
    private volatile List<HealthProblem> problems = List.of();
    private volatile @Nullable Coordinator coordinator;

    /** @param publicAddress the address that players connect to; empty for the one that this node listens on */
    ClusterNode(TopologyDependencies dependencies, ClusterTransport transport, String publicAddress, LoadedGame game) {
        this.dependencies = dependencies;
        this.transport = transport;
        this.game = game;
        self = transport.self();
        rpc = new NodeRpc(transport, dependencies.loop());
        gates = new ClusterGates(rpc, singletons);
        gateNode = new GateNode(rpc, singletons, gates, dependencies.gates());
        zoneNode = new ZoneNode(rpc, singletons, dependencies.zones(), game.gameVersion());
        chatNode = new ChatNode(rpc, dependencies.chatLoop(), dependencies::newChatService, GAME_SERVER);
        status = new NodeStatusPublisher(rpc, gateNode, publicAddress);
    }

    private Optional<Coordinator> coordinator() {
        return Optional.ofNullable(coordinator);
    }

    @Override
    public GateGroup gate() {
        return gateNode.gate();
    }

    @Override
    public GateAdmissionLink admission() {
        return gates;
    }

    @Override
    public AdminTarget adminTarget() {
        return new ClusterAdminTarget(rpc, gates, this::coordinator);
    }

    @Override
    public Map<Wire.Hello.Service, ServiceSelector> services(NetworkService realm) {
        var services = new EnumMap<Wire.Hello.Service, ServiceSelector>(Wire.Hello.Service.class);
        services.put(
                Wire.Hello.Service.REALM,
                self.is(NodeRole.REALM)
                        ? realm
                        : (peer, hello) -> {
                            throw new DisconnectException(
                                    Code.FORBIDDEN,
                                    UserMessage.of("This node of the server takes no logins."
                                            + " Use the address of one that has the realm role."));
                        });
        if (self.is(NodeRole.GATE)) {
            services.put(Wire.Hello.Service.GATE, gate().playService());
            services.put(Wire.Hello.Service.FILES, gate().fileService());
        }
        if (self.is(NodeRole.CHAT)) {
            services.put(Wire.Hello.Service.CHAT, dependencies.offer(chatNode.service()));
        }
        return services;
    }

    @Override
    public CompletableFuture<Void> open(InetSocketAddress port, String fingerprint) {
        rpc.loop().execute(() -> {
            gates.setFingerprint(fingerprint);
            status.listensAt(port, fingerprint);
        });
        return transport
                .join(this, rpc.loop())
                .thenRunAsync(
                        () -> {
                            status.nodeIsUp();
                            tick();
                        },
                        rpc.loop());
    }

    private void tick() {
        // Scheduled first, so that an exception in this tick does not prevent the next.
        rpc.after(ClusterMembers.STATUS_PERIOD, this::tick);
        status.tick(zoneNode.stalledZones());
        gateNode.router().tick();
        zoneNode.tick();
        secondsWithoutCoordinator = singletons.coordinatorNode() == NodeInfo.NONE ? secondsWithoutCoordinator + 1 : 0;
        problems = secondsWithoutCoordinator >= SECONDS_WITHOUT_COORDINATOR
                ? List.of(
                        HealthProblem.failing(
                                this,
                                "The cluster has no coordinator, so logins and portals wait. Start a node that has the realm role."))
                : coordinator().map(Coordinator::tick).orElse(List.of());
    }

    @Override
    public List<HealthProblem> problems() {
        return problems;
    }

    @Override
    public void play(LoadedGame next) {
        if (!next.equals(game)) {
            game = next;
            zoneNode.play(next.gameVersion());
            coordinator().ifPresent(running -> running.play(next));
        }
    }

    @Override
    public void announce(Announcement update) {
        var message = Nodes.ToGate.Announcement.newBuilder()
                .setNotice(update.notice())
                .setRestricted(update.restricted())
                .addAllAccounts(update.accounts());
        rpc.loop()
                .execute(() -> rpc.sendToAll(
                        rpc.members().of(NodeRole.GATE),
                        NodeRpc.envelope(Nodes.ToGate.newBuilder().setAnnouncement(message))));
    }

    @Override
    public void joined(NodeInfo node) {
        rpc.members().add(node);
        ownSingletons.values().forEach(kind -> rpc.send(node.id(), kind));
        coordinator().ifPresent(running -> running.joined(node));
        if (node.id() != self.id()) {
            LOG.info("The node {} is in the cluster, as {}", node.name(), new TreeSet<>(node.roles()));
        }
    }

    @Override
    public void reachable(long node, boolean isReachable) {
        rpc.members().withId(node).ifPresent(member -> {
            member.setReachable(isReachable);
            if (member.status().getDraining()) {
                return;
            }
            LOG.warn("The node {} {}", member.node().name(), isReachable ? "answers again" : "does not answer");
            if (!isReachable) {
                gateNode.router().unreachable(node);
            }
        });
    }

    @Override
    public void gone(long node) {
        LOG.info("The node {} has left the cluster", rpc.members().nameOf(node));
        rpc.gone(node);
        changeSingletons(() -> singletons.gone(node));
        gateNode.router().gone(node);
        chatNode.gone(node);
        coordinator().ifPresent(running -> running.gone(node));
    }

    @Override
    public void receive(long from, NodeMessage envelope, long arrivedNanos) {
        ClusterMembers.ClusterMember sender = rpc.members().withId(from).orElse(null);
        if (sender == null) {
            return;
        }
        var incoming = new ReceivedMessage(from, envelope, arrivedNanos);
        switch (envelope.getKindCase()) {
            case TO_GATE -> {
                boolean wasOpen = gateNode.isOpen();
                gateNode.receive(incoming);
                if (gateNode.isOpen() != wasOpen) {
                    status.publish();
                }
            }
            case TO_ZONE_NODE -> {
                try {
                    zoneNode.receive(incoming);
                } catch (RuntimeException bug) {
                    // Otherwise the coordinator would wait for the reply for ever.
                    rpc.refuse(incoming);
                    throw bug;
                }
            }
            case TO_COORDINATOR ->
                coordinator().ifPresentOrElse(running -> running.receive(incoming), () -> rpc.refuse(incoming));
            case TO_CHAT -> chatNode.receive(from, envelope.getToChat());
            case REPLY -> rpc.takeReply(envelope);
            case STATUS -> {
                sender.updateStatus(envelope.getStatus());
                // If all nodes drain at once, each would wait for another to take over its work.
                if (rpc.members().all().stream()
                        .allMatch(member -> member.status().getDraining())) {
                    rpc.after(FINAL_STATUS_DELAY, () -> allNodesDraining.complete(null));
                }
            }
            case SINGLETON -> {
                take(from, envelope.getSingleton());
                rpc.reply(incoming, true);
            }
            case PLACE_ZONE ->
                transport.send(Nodes.ToZone.newBuilder()
                        .setSender(from)
                        .setZone(envelope.getPlaceZone())
                        .build());
            case KIND_NOT_SET -> rpc.refuse(incoming);
        }
    }

    private void withdrawUnlessPlaying(String wanted) {
        String own = game.gameVersion().data().id();
        if (!own.equals(wanted) && (self.is(NodeRole.ZONE) || self.is(NodeRole.REALM)) && !status.isDraining()) {
            status.drain();
            zoneNode.drain();
            transport.withdraw(
                    "This node has the game '%s', and the cluster plays '%s'. Give all realm and zone nodes the same --game."
                            .formatted(own, wanted));
        }
    }

    private void take(long from, Nodes.Singleton update) {
        if (!update.getGame().isEmpty()) {
            withdrawUnlessPlaying(update.getGame());
        }
        if (update.getPhase() == Nodes.Singleton.Phase.STOPPING && from == singletons.coordinatorNode()) {
            zoneNode.pause();
        }
        changeSingletons(() -> singletons.apply(from, update));
    }

    private void changeSingletons(Runnable change) {
        long before = singletons.coordinatorNode();
        change.run();
        long now = singletons.coordinatorNode();
        if (now != before) {
            zoneNode.pause();
        }
        if (now != before && now != NodeInfo.NONE) {
            var state = Nodes.NodeState.newBuilder()
                    .addAllZones(zoneNode.state())
                    .addAllPlayers(gateNode.router().state());
            rpc.send(now, NodeRpc.envelope(Nodes.ToCoordinator.newBuilder().setNodeState(state)));
            zoneNode.resume();
        }
        coordinator().ifPresent(Coordinator::chatMayHaveMoved);
    }

    @Override
    public void receive(Nodes.ToZone message) {
        zoneNode.receive(message);
    }

    @Override
    public CompletableFuture<Void> vacate(int slot) {
        return zoneNode.vacate(slot);
    }

    @Override
    public void startSingleton(Nodes.Singleton.Kind kind) {
        var update = Nodes.Singleton.newBuilder().setKind(kind);
        if (kind == Nodes.Singleton.Kind.COORDINATOR) {
            coordinator = new Coordinator(rpc, singletons, dependencies.world(), dependencies.sharedChat(), game);
            update.setGame(game.gameVersion().data().id());
        } else {
            update.setEndpoint(status.chatEndpoint());
        }
        NodeMessage.Builder envelope = NodeMessage.newBuilder().setSingleton(update);
        ownSingletons.put(kind, envelope);
        rpc.sendToAll(rpc.members().all(), envelope);
    }

    @Override
    public CompletableFuture<Void> stopSingleton(Nodes.Singleton.Kind kind) {
        ownSingletons.remove(kind);
        if (kind == Nodes.Singleton.Kind.COORDINATOR) {
            return coordinator().orElseThrow().resign().thenRun(() -> coordinator = null);
        }
        rpc.sendToAll(
                rpc.members().all(),
                NodeMessage.newBuilder()
                        .setSingleton(
                                Nodes.Singleton.newBuilder().setKind(kind).setPhase(Nodes.Singleton.Phase.STOPPED)));
        return CompletableFuture.completedFuture(null);
    }

    /** The realm accepts logins until the end, because the gate's players are about to reconnect through it. */
    @Override
    public CompletableFuture<Void> drain() {
        return CompletableFuture.runAsync(
                        () -> {
                            LOG.info("Handing this node's work over to the others, once its players are saved");
                            status.drain();
                            zoneNode.drain();
                            status.publish();
                        },
                        rpc.loop())
                // A zone cannot move while the database is down, so it keeps running here until all saves are written.
                .thenCompose(told -> dependencies.zones().sqlStore().whenWritten())
                .thenRunAsync(gateNode::close, rpc.loop())
                .thenCompose(closed -> transport.leave())
                .acceptEither(allNodesDraining, either -> {});
    }

    @Override
    public void close() {
        transport.close();
        coordinator().ifPresent(Coordinator::close);
    }
}
