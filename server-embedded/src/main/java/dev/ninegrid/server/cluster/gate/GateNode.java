package dev.ninegrid.server.cluster.gate;

import dev.ninegrid.journal.Journal;
import dev.ninegrid.protocol.text.UserMessageCodec;
import dev.ninegrid.protocol.wire.Nodes;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.protocol.wire.Wire.Closed.Code;
import dev.ninegrid.server.cluster.BatchCodec;
import dev.ninegrid.server.cluster.ClusterMembers;
import dev.ninegrid.server.cluster.ClusterSingletons;
import dev.ninegrid.server.cluster.NodeCodec;
import dev.ninegrid.server.cluster.NodeRpc;
import dev.ninegrid.server.cluster.ReceivedMessage;
import dev.ninegrid.server.gate.GateFactory;
import dev.ninegrid.server.gate.GateGroup;
import dev.ninegrid.server.link.Announcement;
import dev.ninegrid.server.link.Identity;
import dev.ninegrid.server.link.KickFilter;
import dev.ninegrid.server.link.NoOpGateLink;
import dev.ninegrid.server.link.PublishedGame;
import dev.ninegrid.server.link.WorldLink;
import dev.ninegrid.server.link.ZoneMessage;
import dev.ninegrid.server.link.ZoneMessage.ConnectionRef;
import dev.ninegrid.text.UserMessage;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/** The gate role of a node: it passes messages from other nodes to this node's gate. */
public final class GateNode implements WorldLink {
    /**
     * How long duplicates are dropped. Nodes that share a game folder or a database all make the same announcements.
     */
    private static final Duration DUPLICATE_WINDOW = Duration.ofSeconds(10);

    private final GateGroup gate;
    private final SessionRouter router;
    private final NodeRpc rpc;
    private final ClusterSingletons singletons;
    private final ClusterGates gates;
    private final NodeCodec codec;
    private final Map<Announcement, Long> announcers = new HashMap<>();
    private Wire.Welcome lobby = Wire.Welcome.getDefaultInstance();
    private boolean hasGame;
    private boolean closed;

    public GateNode(NodeRpc rpc, ClusterSingletons singletons, ClusterGates gates, GateFactory factory) {
        this.rpc = rpc;
        this.singletons = singletons;
        this.gates = gates;
        var other = new NoOpGateLink();
        codec = new NodeCodec(node -> node == rpc.self() ? gate().dispatcher() : other, any -> rpc.self());
        router = new SessionRouter(rpc, singletons, codec);
        gate = factory.create(router, this);
    }

    public GateGroup gate() {
        return gate;
    }

    public SessionRouter router() {
        return router;
    }

    public boolean isOpen() {
        return hasGame && !closed;
    }

    public void close() {
        closed = true;
        gate.disconnectAll(UserMessage.of("This gate has closed. Join again, and another lets you in."));
    }

    public void receive(ReceivedMessage incoming) {
        Nodes.ToGate message = incoming.envelope().getToGate();
        long from = incoming.from();
        int connectionId = message.getConnection();
        switch (message.getKindCase()) {
            case BATCH ->
                gate.dispatcher()
                        .deliver(BatchCodec.decode(
                                message.getBatch(),
                                router.maps.of(from, message.getBatch()),
                                rpc.now() - incoming.arrivedNanos()));
            case ATTACH -> router.at(connectionId).ifPresent(route -> router.attach(route, from, message.getAttach()));
            case DETACH -> router.at(connectionId).ifPresent(route -> router.detach(route, from));
            case RELEASE -> {
                if (from == singletons.coordinatorNode()) {
                    router.remove(connectionId);
                    gate.dispatcher()
                            .release(
                                    connectionId,
                                    message.getRelease().getCode(),
                                    UserMessageCodec.reasonOf(message.getRelease()));
                }
            }
            case TELL -> tell(connectionId, message.getTell());
            case REPORT -> passOn(message.getReport());
            case TRACE -> router.at(connectionId).map(route -> route.click).ifPresent(click -> trace(click, incoming));
            case DROP -> gate.dispatcher().dropConnection(connectionId);
            case FILES -> take(from, message.getFiles());
            case ACK -> router.sender.acknowledge(message.getAck().getNumbersList());
            case ISSUED_TICKET -> registerTicket(incoming, message.getIssuedTicket());
            case KICK -> {
                Wire.Closed why = message.getKick().getWhy();
                rpc.replyLater(
                        incoming,
                        gate.kick(NodeCodec.decode(message.getKick()), why.getCode(), UserMessageCodec.reasonOf(why))
                                .thenApply(Nodes.Reply.newBuilder()::addAllNames));
            }
            case ANNOUNCEMENT -> {
                Nodes.ToGate.Announcement update = message.getAnnouncement();
                announce(
                        from,
                        new Announcement(
                                update.getNotice(), update.getRestricted(), Set.copyOf(update.getAccountsList())));
            }
            case LOBBY -> {
                lobby = message.getLobby();
                gate.worldChanged();
            }
            case KIND_NOT_SET -> rpc.refuse(incoming);
        }
    }

    private void tell(int connectionId, Wire.ServerMessage message) {
        if (!message.getChatPass().getTicket().isEmpty()) {
            router.at(connectionId)
                    .ifPresent(route -> route.chatTicket = message.getChatPass().getTicket());
        }
        gate.dispatcher().tell(connectionId, message);
    }

    /**
     * A zone report visits each gate that has one of its clients, which adds statistics, and ends at the debugger's.
     */
    private void passOn(Nodes.ToGate.Report round) {
        List<ConnectionRef> connections =
                round.getConnectionsList().stream().map(codec::decode).toList();
        var unused = gate.dispatcher()
                .addConnectionStats(round.getReport(), connections)
                .thenAcceptAsync(report -> sendToNextStop(round.toBuilder().setReport(report)), rpc.loop());
    }

    private void sendToNextStop(Nodes.ToGate.Report.Builder next) {
        next.getConnectionsBuilderList().stream()
                .filter(connectionId -> connectionId.getGate() == rpc.self())
                .forEach(Nodes.Connection.Builder::clear);
        long stop = next.getConnectionsList().stream()
                .map(Nodes.Connection::getGate)
                .filter(node -> rpc.members()
                        .withId(node)
                        .filter(ClusterMembers.ClusterMember::isAvailable)
                        .isPresent())
                .findFirst()
                .orElse(next.getConnection().getGate());
        if (stop == rpc.self()) {
            gate.dispatcher().report(next.getConnection().getNumber(), next.getReport(), List.of());
        } else {
            rpc.send(stop, NodeRpc.envelope(Nodes.ToGate.newBuilder().setReport(next)));
        }
    }

    /** Node clocks are not compared: the hop time is the round trip minus the time spent on the zone's node. */
    private void trace(ZoneMessage.Inputs click, ReceivedMessage incoming) {
        Wire.ClickTrace trace = incoming.envelope().getToGate().getTrace();
        if (click.inputs().stream().anyMatch(input -> input.sequence() == trace.getSequence())) {
            int away = Journal.shortMicros(incoming.arrivedNanos() - click.arrivedNanos());
            gate.dispatcher()
                    .trace(
                            click.connection().id(),
                            trace.toBuilder()
                                    .setHop(Math.max(0, away - trace.getWhole()))
                                    .setGateNode(labelOf(rpc.self()))
                                    .setZoneNode(labelOf(incoming.from()))
                                    .build(),
                            click.arrivedNanos());
        }
    }

    /** Any player may ask for a trace, and must not learn a node's address from it. */
    private static String labelOf(long node) {
        return "node " + Long.toHexString(node & 0xffff);
    }

    private void take(long from, Nodes.ToGate.Files files) {
        if (files.hasMap()) {
            router.maps.put(from, files);
        } else {
            hasGame = true;
            gate.publish(new PublishedGame(files.getGame(), files.getContentsList()));
        }
    }

    private void registerTicket(ReceivedMessage request, Nodes.ToGate.IssuedTicket issued) {
        if (isOpen()) {
            var unused = gate.registerTicket(issued.getTicket(), NodeCodec.decode(issued.getIdentity()));
            rpc.reply(request, true);
        } else {
            rpc.refuse(request);
        }
    }

    private void announce(long from, Announcement notice) {
        Long earlier = announcers.putIfAbsent(notice, from);
        if (earlier == null) {
            rpc.after(DUPLICATE_WINDOW, () -> announcers.remove(notice));
        }
        if (earlier == null || earlier == from) {
            gate.announce(notice);
        }
    }

    @Override
    public Wire.Welcome.Builder describe() {
        return lobby.toBuilder();
    }

    @Override
    public CompletableFuture<Optional<Identity>> holderOf(String name) {
        return gates.holderOf(name);
    }

    @Override
    public CompletableFuture<List<String>> kick(KickFilter filter, Code code, UserMessage reason) {
        return gates.kick(filter, code, reason);
    }

    @Override
    public CompletableFuture<Boolean> muteChanged(String name) {
        return rpc.ask(
                        singletons.coordinatorNode(),
                        NodeRpc.envelope(Nodes.ToCoordinator.newBuilder().setMuteChanged(name)))
                .thenApply(Nodes.Reply::getYes);
    }
}
