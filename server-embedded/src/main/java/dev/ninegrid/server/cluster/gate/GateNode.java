package dev.ninegrid.server.cluster.gate;

import dev.ninegrid.journal.Journal;
import dev.ninegrid.protocol.wire.Nodes;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.protocol.wire.Wire.Closed.Code;
import dev.ninegrid.server.Topology;
import dev.ninegrid.server.cluster.BatchCodec;
import dev.ninegrid.server.cluster.ClusterMembers;
import dev.ninegrid.server.cluster.ClusterSingletons;
import dev.ninegrid.server.cluster.NodeCodec;
import dev.ninegrid.server.cluster.NodeRpc;
import dev.ninegrid.server.cluster.ReceivedMessage;
import dev.ninegrid.server.gate.Gate;
import dev.ninegrid.server.link.Announcement;
import dev.ninegrid.server.link.GateLink;
import dev.ninegrid.server.link.Identity;
import dev.ninegrid.server.link.KickFilter;
import dev.ninegrid.server.link.NoOpGateLink;
import dev.ninegrid.server.link.PublishedGame;
import dev.ninegrid.server.link.WorldLink;
import dev.ninegrid.server.link.ZoneMessage;
import dev.ninegrid.server.link.ZoneMessage.ConnectionRef;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/** Hands this node's gate what other nodes send it. */
public final class GateNode implements WorldLink {
    /** Nodes that share a game's folder or a database all announce the same. */
    private static final Duration ECHO = Duration.ofSeconds(10);

    public final Gate gate;
    public final SessionRouter router;

    private final NodeRpc rpc;
    private final ClusterSingletons singletons;
    private final ClusterGates gates;
    private final NodeCodec codec;
    private final Map<Announcement, Long> announcers = new HashMap<>();
    private Wire.Welcome lobby = Wire.Welcome.getDefaultInstance();
    private boolean hasGame;
    private boolean closed;

    public GateNode(NodeRpc rpc, ClusterSingletons singletons, ClusterGates gates, Topology.GateFactory maker) {
        this.rpc = rpc;
        this.singletons = singletons;
        this.gates = gates;
        var other = new NoOpGateLink();
        codec = new NodeCodec(node -> node == rpc.self ? own() : other, any -> rpc.self);
        router = new SessionRouter(rpc, singletons, codec);
        gate = maker.make(router, router, this);
    }

    private GateLink own() {
        return gate;
    }

    public boolean isOpen() {
        return hasGame && !closed;
    }

    public void close() {
        closed = true;
        gate.disconnectAll("This gate has closed. Join again, and another lets you in.");
    }

    public void receive(ReceivedMessage incoming) {
        Nodes.ToGate message = incoming.note().getToGate();
        long from = incoming.from();
        int seat = message.getSeat();
        switch (message.getKindCase()) {
            case BATCH ->
                gate.deliver(BatchCodec.decode(
                        message.getBatch(),
                        router.maps.of(from, message.getBatch()),
                        rpc.now() - incoming.arrivedNanos()));
            case ATTACH -> router.at(seat).ifPresent(route -> router.attach(route, from, message.getAttach()));
            case DETACH -> router.at(seat).ifPresent(route -> router.detach(route, from));
            case RELEASE -> {
                if (from == singletons.coordinator.node()) {
                    gate.release(
                            seat,
                            message.getRelease().getCode(),
                            message.getRelease().getReason());
                }
            }
            case TELL -> tell(seat, message.getTell());
            case REPORT -> passOn(message.getReport());
            case TRACE -> router.at(seat).map(route -> route.click).ifPresent(click -> trace(click, incoming));
            case CUT -> gate.dropConnection(seat);
            case FILES -> take(from, message.getFiles());
            case HEARD -> router.sender.acknowledge(message.getHeard().getNumbersList());
            case EXPECT -> expect(incoming, message.getExpect());
            case EXPEL -> {
                Wire.Closed why = message.getExpel().getWhy();
                rpc.replyLater(
                        incoming,
                        gate.kick(NodeCodec.decode(message.getExpel()), why.getCode(), why.getReason())
                                .thenApply(Nodes.Reply.newBuilder()::addAllNames));
            }
            case ANNOUNCEMENT -> {
                Nodes.ToGate.Announcement news = message.getAnnouncement();
                announce(
                        from,
                        new Announcement(news.getNotice(), news.getRestricted(), Set.copyOf(news.getAccountsList())));
            }
            case LOBBY -> {
                lobby = message.getLobby();
                gate.worldChanged();
            }
            case KIND_NOT_SET -> rpc.refuse(incoming);
        }
    }

    private void tell(int seat, Wire.ServerMessage message) {
        if (!message.getChatPass().getTicket().isEmpty()) {
            router.at(seat)
                    .ifPresent(route -> route.chatTicket = message.getChatPass().getTicket());
        }
        gate.tell(seat, message);
    }

    /** It goes round the gates of its clients, and ends at the debugger's. */
    private void passOn(Nodes.ToGate.Report round) {
        List<ConnectionRef> connections =
                round.getSeatsList().stream().map(codec::decode).toList();
        Nodes.ToGate.Report.Builder next =
                round.toBuilder().setReport(gate.withOwnLinks(round.getReport(), connections));
        next.getSeatsBuilderList().stream()
                .filter(seat -> seat.getGate() == rpc.self)
                .forEach(Nodes.Seat.Builder::clear);
        long stop = next.getSeatsList().stream()
                .map(Nodes.Seat::getGate)
                .filter(node -> rpc.members
                        .withId(node)
                        .filter(ClusterMembers.ClusterMember::isAvailable)
                        .isPresent())
                .findFirst()
                .orElse(round.getSeat().getGate());
        if (stop == rpc.self) {
            gate.report(round.getSeat().getNumber(), next.getReport(), List.of());
        } else {
            rpc.send(stop, NodeRpc.note(Nodes.ToGate.newBuilder().setReport(next)));
        }
    }

    /** The two nodes' clocks are not compared: the hop is the time away, less the time there. */
    private void trace(ZoneMessage.Inputs click, ReceivedMessage incoming) {
        Wire.ClickTrace trace = incoming.note().getToGate().getTrace();
        if (click.inputs().stream().anyMatch(input -> input.sequence() == trace.getSequence())) {
            int away = Journal.shortMicros(incoming.arrivedNanos() - click.arrivedNanos());
            gate.trace(
                    click.connection().id(),
                    trace.toBuilder()
                            .setHop(Math.max(0, away - trace.getWhole()))
                            .setGateNode(labelOf(rpc.self))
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

    private void expect(ReceivedMessage question, Nodes.ToGate.Expect comer) {
        if (isOpen()) {
            var unused = gate.registerTicket(comer.getTicket(), NodeCodec.decode(comer.getIdentity()));
            rpc.reply(question, true);
        } else {
            rpc.refuse(question);
        }
    }

    private void announce(long from, Announcement notice) {
        Long earlier = announcers.putIfAbsent(notice, from);
        if (earlier == null) {
            rpc.after(ECHO, () -> announcers.remove(notice));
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
    public CompletableFuture<List<String>> kick(KickFilter filter, Code code, String reason) {
        return gates.kick(filter, code, reason);
    }
}
