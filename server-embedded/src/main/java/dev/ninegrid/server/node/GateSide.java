package dev.ninegrid.server.node;

import dev.ninegrid.journal.Journal;
import dev.ninegrid.protocol.wire.Nodes;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.protocol.wire.Wire.Closed.Code;
import dev.ninegrid.server.backstage.Backstage;
import dev.ninegrid.server.gate.Gate;
import dev.ninegrid.server.link.Announcement;
import dev.ninegrid.server.link.DeafGate;
import dev.ninegrid.server.link.GateLink;
import dev.ninegrid.server.link.Identity;
import dev.ninegrid.server.link.PublishedGame;
import dev.ninegrid.server.link.Unwanted;
import dev.ninegrid.server.link.WorldLink;
import dev.ninegrid.server.link.ZoneMessage;
import dev.ninegrid.server.link.ZoneMessage.Seat;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/** Hands this node's gate what other nodes send it. */
final class GateSide implements WorldLink {
    /** Nodes that share a game's folder or a database all announce the same. */
    private static final Duration ECHO = Duration.ofSeconds(10);

    final Gate gate;
    final Berths berths;

    private final Exchange exchange;
    private final Offices offices;
    private final Gates gates;
    private final NodeCodec codec;
    private final Map<Announcement, Long> announcers = new HashMap<>();
    private Wire.Welcome lobby = Wire.Welcome.getDefaultInstance();
    private boolean hasGame;
    private boolean closed;

    GateSide(Exchange exchange, Offices offices, Gates gates, Backstage.GateMaker maker) {
        this.exchange = exchange;
        this.offices = offices;
        this.gates = gates;
        var other = new DeafGate();
        codec = new NodeCodec(node -> node == exchange.self ? own() : other, any -> exchange.self);
        berths = new Berths(exchange, offices, codec);
        gate = maker.make(berths, berths, this);
    }

    private GateLink own() {
        return gate;
    }

    boolean isOpen() {
        return hasGame && !closed;
    }

    void close() {
        closed = true;
        gate.sendEveryoneAway("This gate has closed. Join again, and another lets you in.");
    }

    void receive(Incoming incoming) {
        Nodes.ToGate message = incoming.note().getToGate();
        long from = incoming.from();
        int seat = message.getSeat();
        switch (message.getKindCase()) {
            case BATCH ->
                gate.deliver(BatchCodec.decode(
                        message.getBatch(),
                        berths.maps.of(from, message.getBatch()),
                        exchange.now() - incoming.arrivedNanos()));
            case ATTACH -> berths.at(seat).ifPresent(berth -> berths.attach(berth, from, message.getAttach()));
            case DETACH -> berths.at(seat).ifPresent(berth -> berths.detach(berth, from));
            case RELEASE -> {
                if (from == offices.head.node()) {
                    gate.release(
                            seat,
                            message.getRelease().getCode(),
                            message.getRelease().getReason());
                }
            }
            case TELL -> tell(seat, message.getTell());
            case REPORT -> passOn(message.getReport());
            case TRACE -> berths.at(seat).map(berth -> berth.click).ifPresent(click -> trace(click, incoming));
            case CUT -> gate.cut(seat);
            case FILES -> take(from, message.getFiles());
            case HEARD -> berths.mail.heard(message.getHeard().getNumbersList());
            case EXPECT -> expect(incoming, message.getExpect());
            case EXPEL -> {
                Wire.Closed why = message.getExpel().getWhy();
                exchange.replyLater(
                        incoming,
                        gate.expel(NodeCodec.decode(message.getExpel()), why.getCode(), why.getReason())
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
            case KIND_NOT_SET -> exchange.refuse(incoming);
        }
    }

    private void tell(int seat, Wire.ServerMessage message) {
        if (!message.getChatPass().getTicket().isEmpty()) {
            berths.at(seat)
                    .ifPresent(berth -> berth.chatTicket = message.getChatPass().getTicket());
        }
        gate.tell(seat, message);
    }

    /** It goes round the gates of its clients, and ends at the debugger's. */
    private void passOn(Nodes.ToGate.Report round) {
        List<Seat> seats = round.getSeatsList().stream().map(codec::decode).toList();
        Nodes.ToGate.Report.Builder next = round.toBuilder().setReport(gate.withOwnLinks(round.getReport(), seats));
        next.getSeatsBuilderList().stream()
                .filter(seat -> seat.getGate() == exchange.self)
                .forEach(Nodes.Seat.Builder::clear);
        long stop = next.getSeatsList().stream()
                .map(Nodes.Seat::getGate)
                .filter(node -> exchange.members
                        .withId(node)
                        .filter(Members.Member::isWilling)
                        .isPresent())
                .findFirst()
                .orElse(round.getSeat().getGate());
        if (stop == exchange.self) {
            gate.report(round.getSeat().getNumber(), next.getReport(), List.of());
        } else {
            exchange.send(stop, Exchange.note(Nodes.ToGate.newBuilder().setReport(next)));
        }
    }

    /** The two nodes' clocks are not compared: the hop is the time away, less the time there. */
    private void trace(ZoneMessage.Inputs click, Incoming incoming) {
        Wire.ClickTrace trace = incoming.note().getToGate().getTrace();
        if (click.inputs().stream().anyMatch(input -> input.sequence() == trace.getSequence())) {
            int away = Journal.shortMicros(incoming.arrivedNanos() - click.arrivedNanos());
            gate.trace(
                    click.seat().number(),
                    trace.toBuilder()
                            .setHop(Math.max(0, away - trace.getWhole()))
                            .setGateNode(labelOf(exchange.self))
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
            berths.maps.put(from, files);
        } else {
            hasGame = true;
            gate.publish(new PublishedGame(files.getGame(), files.getContentsList()));
        }
    }

    private void expect(Incoming question, Nodes.ToGate.Expect comer) {
        if (isOpen()) {
            var unused = gate.expect(comer.getTicket(), NodeCodec.decode(comer.getIdentity()));
            exchange.reply(question, true);
        } else {
            exchange.refuse(question);
        }
    }

    private void announce(long from, Announcement notice) {
        Long earlier = announcers.putIfAbsent(notice, from);
        if (earlier == null) {
            exchange.after(ECHO, () -> announcers.remove(notice));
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
    public CompletableFuture<List<String>> expel(Unwanted unwanted, Code code, String reason) {
        return gates.expel(unwanted, code, reason);
    }
}
