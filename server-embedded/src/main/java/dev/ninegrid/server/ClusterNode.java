package dev.ninegrid.server;

import dev.ninegrid.protocol.wire.Nodes;
import dev.ninegrid.protocol.wire.Nodes.Note;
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
import dev.ninegrid.server.gate.Gate;
import dev.ninegrid.server.link.AdminTarget;
import dev.ninegrid.server.link.Announcement;
import dev.ninegrid.server.link.GateAdmission;
import dev.ninegrid.server.net.DisconnectException;
import dev.ninegrid.server.net.NetworkService;
import dev.ninegrid.server.watchdog.HealthProblem;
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

/** This process as one node of many. It hands what the cluster brings to the side that it is for. */
public final class ClusterNode implements Topology, ClusterTransport.TransportListener {
    private static final Logger LOG = LoggerFactory.getLogger(ClusterNode.class);

    /** Time for its own status to reach the others. */
    private static final Duration LAST_WORDS = Duration.ofMillis(300);

    /** A head that has died is replaced within about 20 s. */
    private static final int SECONDS_WITHOUT_HEAD = 45;

    private final TopologyParts parts;
    private final ClusterTransport transport;
    private final NodeInfo self;
    private final NodeRpc rpc;
    private final ClusterSingletons singletons = new ClusterSingletons();
    private final ClusterGates gates;
    private final GateNode gateNode;
    private final ZoneNode zoneNode;
    private final ChatNode chatNode;
    private final Map<Nodes.Office.Kind, Note.Builder> held = new EnumMap<>(Nodes.Office.Kind.class);
    private final NodeStatusPublisher status;
    private final CompletableFuture<Void> noHeirs = new CompletableFuture<>();
    private LoadedGame game;
    private int secondsWithoutHead;
    private volatile List<HealthProblem> problems = List.of();
    private volatile @Nullable Coordinator coordinator;

    /** @param publicAddress where players are to find this node; empty for where it listens */
    public ClusterNode(TopologyParts parts, ClusterTransport transport, String publicAddress, LoadedGame game) {
        this.parts = parts;
        this.transport = transport;
        this.game = game;
        self = transport.self();
        rpc = new NodeRpc(transport, parts.loop());
        gates = new ClusterGates(rpc, singletons);
        gateNode = new GateNode(rpc, singletons, gates, parts.gates());
        zoneNode = new ZoneNode(rpc, singletons, parts, game.gameVersion());
        chatNode = new ChatNode(rpc, parts);
        status = new NodeStatusPublisher(rpc, gateNode, publicAddress);
    }

    private Optional<Coordinator> coordinator() {
        return Optional.ofNullable(coordinator);
    }

    @Override
    public Gate gate() {
        return gateNode.gate;
    }

    @Override
    public GateAdmission admission() {
        return gates;
    }

    @Override
    public AdminTarget adminTarget() {
        return new ClusterAdminTarget(rpc, singletons, gates, this::coordinator);
    }

    @Override
    public Map<Wire.Hello.Service, NetworkService> services(NetworkService realm) {
        var services = new EnumMap<Wire.Hello.Service, NetworkService>(Wire.Hello.Service.class);
        services.put(
                Wire.Hello.Service.REALM,
                self.is(NodeRole.REALM)
                        ? realm
                        : (peer, hello) -> {
                            throw new DisconnectException(
                                    Code.FORBIDDEN,
                                    "This node of the server takes no logins. Use the address of one that has the realm role.");
                        });
        if (self.is(NodeRole.GATE)) {
            services.put(Wire.Hello.Service.GATE, gate());
            services.put(Wire.Hello.Service.FILES, gate().fileService());
        }
        if (self.is(NodeRole.CHAT)) {
            services.put(Wire.Hello.Service.CHAT, parts.offer(chatNode.service));
        }
        return services;
    }

    @Override
    public CompletableFuture<Void> open(InetSocketAddress port, String fingerprint) {
        rpc.loop.execute(() -> {
            gates.fingerprint = fingerprint;
            status.listensAt(port, fingerprint);
        });
        return transport
                .join(this, rpc.loop)
                .thenRunAsync(
                        () -> {
                            status.nodeIsUp();
                            tick();
                        },
                        rpc.loop);
    }

    private void tick() {
        // First, so that a fault in one tick does not end them all.
        rpc.after(ClusterMembers.STATUS_PERIOD, this::tick);
        status.tick(zoneNode.stalledZones());
        gateNode.router.tick();
        zoneNode.tick();
        secondsWithoutHead = singletons.coordinator.node() == NodeInfo.NONE ? secondsWithoutHead + 1 : 0;
        problems = secondsWithoutHead >= SECONDS_WITHOUT_HEAD
                ? List.of(HealthProblem.failing(
                        this,
                        "The cluster has no head, so logins and portals wait. Start a node that has the realm role."))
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
            coordinator().ifPresent(holder -> holder.play(next));
        }
    }

    @Override
    public void announce(Announcement news) {
        var message = Nodes.ToGate.Announcement.newBuilder()
                .setNotice(news.notice())
                .setRestricted(news.restricted())
                .addAllAccounts(news.accounts());
        rpc.loop.execute(() -> rpc.sendToAll(
                rpc.members.of(NodeRole.GATE),
                NodeRpc.note(Nodes.ToGate.newBuilder().setAnnouncement(message))));
    }

    @Override
    public void joined(NodeInfo node) {
        rpc.members.add(node);
        held.values().forEach(office -> rpc.send(node.id(), office));
        coordinator().ifPresent(holder -> holder.joined(node));
        if (node.id() != self.id()) {
            LOG.info("The node {} is in the cluster, as {}", node.name(), new TreeSet<>(node.roles()));
        }
    }

    @Override
    public void reachable(long node, boolean isReachable) {
        rpc.members.withId(node).ifPresent(member -> {
            member.reachable = isReachable;
            if (member.status.getDraining()) {
                return;
            }
            LOG.warn("The node {} {}", member.node.name(), isReachable ? "answers again" : "does not answer");
            if (!isReachable) {
                gateNode.router.unreachable(node);
            }
        });
    }

    @Override
    public void gone(long node) {
        LOG.info("The node {} has left the cluster", rpc.members.nameOf(node));
        rpc.gone(node);
        changeOffices(() -> singletons.gone(node));
        gateNode.router.gone(node);
        chatNode.gone(node);
        coordinator().ifPresent(holder -> holder.gone(node));
    }

    @Override
    public void receive(long from, Note note, long arrivedNanos) {
        ClusterMembers.ClusterMember sender = rpc.members.withId(from).orElse(null);
        if (sender == null) {
            return;
        }
        var incoming = new ReceivedMessage(from, note, arrivedNanos);
        switch (note.getKindCase()) {
            case TO_GATE -> {
                boolean wasOpen = gateNode.isOpen();
                gateNode.receive(incoming);
                if (gateNode.isOpen() != wasOpen) {
                    status.publish();
                }
            }
            case TO_HOST -> {
                try {
                    zoneNode.receive(incoming);
                } catch (RuntimeException bug) {
                    // The head would wait for ever.
                    rpc.refuse(incoming);
                    throw bug;
                }
            }
            case TO_HEAD ->
                coordinator().ifPresentOrElse(holder -> holder.receive(incoming), () -> rpc.refuse(incoming));
            case TO_CHAT -> chatNode.receive(from, note.getToChat());
            case REPLY -> rpc.takeReply(note);
            case STATUS -> {
                sender.updateStatus(note.getStatus());
                // When all are stopped together, each would wait for another to take its work.
                if (rpc.members.all().stream().allMatch(member -> member.status.getDraining())) {
                    rpc.after(LAST_WORDS, () -> noHeirs.complete(null));
                }
            }
            case OFFICE -> {
                take(from, note.getOffice());
                rpc.reply(incoming, true);
            }
            case SEEK ->
                transport.send(Nodes.ToZone.newBuilder()
                        .setSender(from)
                        .setZone(note.getSeek())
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

    private void take(long from, Nodes.Office news) {
        if (!news.getGame().isEmpty()) {
            withdrawUnlessPlaying(news.getGame());
        }
        if (news.getPhase() == Nodes.Office.Phase.CLOSING && from == singletons.coordinator.node()) {
            zoneNode.pause();
        }
        changeOffices(() -> singletons.apply(from, news));
    }

    private void changeOffices(Runnable change) {
        long before = singletons.coordinator.node();
        change.run();
        long now = singletons.coordinator.node();
        if (now != before) {
            zoneNode.pause();
        }
        if (now != before && now != NodeInfo.NONE) {
            var survey =
                    Nodes.Survey.newBuilder().addAllZones(zoneNode.survey()).addAllPlayers(gateNode.router.survey());
            rpc.send(now, NodeRpc.note(Nodes.ToHead.newBuilder().setSurvey(survey)));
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
    public void startSingleton(Nodes.Office.Kind office) {
        var news = Nodes.Office.newBuilder().setKind(office);
        if (office == Nodes.Office.Kind.HEAD) {
            coordinator = new Coordinator(rpc, singletons, parts, game);
            news.setGame(game.gameVersion().data().id());
        } else {
            news.setDoor(status.chatEndpoint());
        }
        Note.Builder note = Note.newBuilder().setOffice(news);
        held.put(office, note);
        rpc.sendToAll(rpc.members.all(), note);
    }

    @Override
    public CompletableFuture<Void> stopSingleton(Nodes.Office.Kind office) {
        held.remove(office);
        if (office == Nodes.Office.Kind.HEAD) {
            return coordinator().orElseThrow().resign().thenRun(() -> coordinator = null);
        }
        rpc.sendToAll(
                rpc.members.all(),
                Note.newBuilder()
                        .setOffice(Nodes.Office.newBuilder().setKind(office).setPhase(Nodes.Office.Phase.LEFT)));
        return CompletableFuture.completedFuture(null);
    }

    /** Its realm takes logins to the last, since its gate's players are about to come back through it. */
    @Override
    public CompletableFuture<Void> drain() {
        return CompletableFuture.runAsync(
                        () -> {
                            LOG.info("Handing this node's work over to the others, once its players are saved");
                            status.drain();
                            zoneNode.drain();
                            status.publish();
                        },
                        rpc.loop)
                // A zone could not move while the database is down, so until then it plays on.
                .thenCompose(told -> parts.sqlStore().whenWritten())
                .thenRunAsync(gateNode::close, rpc.loop)
                .thenCompose(closed -> transport.leave())
                .acceptEither(noHeirs, either -> {});
    }

    @Override
    public void close() {
        transport.close();
        coordinator().ifPresent(Coordinator::close);
    }
}
