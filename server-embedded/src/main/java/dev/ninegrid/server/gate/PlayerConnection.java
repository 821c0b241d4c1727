package dev.ninegrid.server.gate;

import dev.ninegrid.move.Input;
import dev.ninegrid.protocol.MoveCodec;
import dev.ninegrid.protocol.Protocol;
import dev.ninegrid.protocol.WorldCodec;
import dev.ninegrid.protocol.net.MessageEncoder;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.protocol.wire.Wire.Closed.Code;
import dev.ninegrid.protocol.wire.Wire.ZoneReport.Timing;
import dev.ninegrid.server.link.Identity;
import dev.ninegrid.server.link.RealmLink;
import dev.ninegrid.server.link.ZoneMessage;
import dev.ninegrid.server.net.ConnectionHandler;
import dev.ninegrid.server.net.ConnectionWriter;
import dev.ninegrid.server.net.DisconnectException;
import dev.ninegrid.server.net.PeerConnection;
import dev.ninegrid.text.UserMessage;
import dev.ninegrid.world.Cell;
import io.netty.util.concurrent.Ticker;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Queue;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One player's connection to the gate. It sends their requests to their zone, and writes their frames. */
final class PlayerConnection implements ConnectionHandler {
    private static final Logger LOG = LoggerFactory.getLogger(PlayerConnection.class);

    /** More requests than this before the first frame are dropped. */
    private static final int MAX_EARLY_REQUESTS = 64;

    private final GateDependencies gate;
    private final PeerConnection peer;
    private final ConnectionWriter writer;
    private final OrderedWriter ordered;
    private final Ticker ticker;
    private final ZoneMessage.Join join;
    private final ZoneMessage.ConnectionRef connection;
    private final int connectionId;
    private final FrameStream stream;
    private final RequestHandler requests;
    private final StalledReaderDetector stalledReader;
    private final Admission admission;
    private final Queue<Wire.ClientMessage> early = new ArrayDeque<>();
    private UdpPort.@Nullable UdpLink udp;
    private @Nullable ZoneViewers viewers;
    private boolean entered;
    private boolean posesByUdp;
    private boolean slowed;
    private int turn;
    private int lastInput;
    private long renewedAtNanos;
    private Wire.Ping lastPing = Wire.Ping.getDefaultInstance();

    PlayerConnection(GateDependencies gate, Admission admission) {
        this.gate = gate;
        this.admission = admission;
        peer = admission.peer();
        join = admission.join();
        ticker = gate.loop().ticker();
        renewedAtNanos = ticker.nanoTime();
        writer = peer.writer();
        ordered = new OrderedWriter(writer);
        connection = join.connection();
        connectionId = connection.id();
        lastInput = join.lastInput();
        stream = new FrameStream(
                connectionId, ordered, this::sendPoses, () -> gate.control().send(new ZoneMessage.Refresh(connection)));
        requests = new RequestHandler(gate, join, peer, ordered);
        stalledReader = new StalledReaderDetector(ticker);
    }

    Identity identity() {
        return join.identity();
    }

    Admission admission() {
        return admission;
    }

    PeerConnection peer() {
        return peer;
    }

    FrameStream stream() {
        return stream;
    }

    int connectionId() {
        return connectionId;
    }

    /** Decides in which frames it is written to while several frames share a write. */
    int turn() {
        return turn;
    }

    boolean getsFramesByUdp() {
        return ordered.isStreaming();
    }

    /** Moves it to the viewers of another zone, or of none, and returns those that it has left. */
    @Nullable
    ZoneViewers watch(@Nullable ZoneViewers next) {
        ZoneViewers before = viewers;
        if (before != null) {
            before.remove(connectionId);
        }
        viewers = next;
        turn = next == null ? 0 : next.add(connectionId, this);
        stream.awaitZone();
        return before;
    }

    void welcome(Wire.Welcome.Builder welcome) {
        writer.send(Wire.ServerMessage.newBuilder()
                .setWelcome(welcome.setFilesKey(admission.filesKey())
                        .setArtKey(admission.artKey())
                        .setSoundsKey(admission.soundsKey())
                        .setName(identity().name())
                        .setHasAccount(identity().hasAccount())));
    }

    void enter() {
        if (!entered) {
            entered = true;
            gate.control().enter(admission, this::onEntered);
        }
    }

    private void onEntered() {
        if (!peer.hasEnded()) {
            gate.connections().add(connectionId, this);
            LOG.info("{} joined", peer);
            writer.sendDelimited(MessageEncoder.delimited(gate.game().get()));
            arrangeUdp(join.sync());
        }
    }

    @Override
    public void receive(Wire.ClientMessage message) throws DisconnectException {
        if (message.getInputs().getListCount() > Protocol.MAX_INPUTS_IN_MESSAGE) {
            throw new DisconnectException(
                    Code.OVERSIZED,
                    "Too many inputs at once. Send at most " + Protocol.MAX_INPUTS_IN_MESSAGE + " in a message.");
        }
        renewSessionIfDue();
        if (message.hasAck()) {
            ordered.acknowledge(message.getAck(), false);
        }
        if (message.hasPing()) {
            answer(message.getPing());
        } else if (message.hasEnter()) {
            enter();
        } else if (message.hasLogout()) {
            peer.close(Code.LOGGED_OUT, UserMessage.of("You logged out."));
        } else if (stream.hasBegun()) {
            act(message);
        } else if (early.size() < MAX_EARLY_REQUESTS) {
            // The player has no unit until the first frame.
            early.add(message);
        }
    }

    private void renewSessionIfDue() {
        if (ticker.nanoTime() - renewedAtNanos >= RealmLink.RENEWAL_PERIOD.toNanos()) {
            renewedAtNanos = ticker.nanoTime();
            gate.control().renew(identity());
        }
    }

    private void answer(Wire.Ping ping) {
        lastPing = ping;
        if (stalledReader.stillReads(ping)) {
            writer.send(pong(ping));
        } else {
            peer.closeAsTooSlow();
        }
    }

    private void act(Wire.ClientMessage message) {
        switch (message.getKindCase()) {
            case INPUTS -> pass(message.getInputs());
            case SYNC -> {
                arrangeUdp(message.getSync());
                gate.control().send(new ZoneMessage.Sync(connection, message.getSync()));
            }
            case ACT -> requests.act(message.getAct());
            case KNOCK -> requests.knock(message.getKnock());

            case MODERATE -> requests.moderate(message.getModerate());
            case RESYNC -> stream.resync(message.getResync().getEpoch());
            case DEBUG -> gate.control().send(new ZoneMessage.Debug(connection, message.getDebug()));
            case ORDER -> requests.order(message.getOrder());
            default -> {
                // A newer client may know more kinds of message, and can do without an answer.
            }
        }
    }

    private void receiveDatagram(Wire.ClientMessage message) {
        if (message.hasAck()) {
            // Such a client pings less often by TCP.
            peer.heardElsewhere();
            lastPing = message.hasPing() ? message.getPing() : lastPing;
            ordered.acknowledge(message.getAck(), true);
        }
        Wire.Inputs inputs = message.getInputs();
        if (message.hasPing() && udp != null) {
            udp.send(pong(message.getPing()).build().toByteArray());
        } else if (stream.hasBegun()
                && inputs.getAfter() <= lastInput
                && inputs.getListCount() <= Protocol.MAX_INPUTS_IN_MESSAGE) {
            pass(inputs);
        }
    }

    private Wire.ServerMessage.Builder pong(Wire.Ping ping) {
        return PeerConnection.pong(ping, stream.knowsItsMap() && viewers != null ? viewers.clockMicros() : 0);
    }

    /** Each input comes by TCP and in several datagrams. The first to arrive counts. */
    private void pass(Wire.Inputs inputs) {
        var fresh = new ArrayList<Input>();
        for (Wire.Input input : inputs.getListList()) {
            if (input.getSequence() > lastInput) {
                lastInput = input.getSequence();
                MoveCodec.decode(input).ifPresent(fresh::add);
            }
        }
        if (!fresh.isEmpty()) {
            gate.control().send(new ZoneMessage.Inputs(connection, fresh, ticker.nanoTime()));
        }
    }

    private void arrangeUdp(Wire.Sync sync) {
        posesByUdp = sync.getPosesByUdp();
        if (sync.getUdp() && udp == null) {
            udp = gate.udp().open(this::receiveDatagram);
            writer.send(Wire.ServerMessage.newBuilder().setUdpKey(udp.key()));
        }
        if (sync.getFramesByUdp() && udp != null && udp.isVerified()) {
            ordered.useUdp(udp);
        } else {
            ordered.useTcp();
        }
    }

    private void sendPoses(byte[] message) {
        if (!posesByUdp || udp == null || !udp.send(message)) {
            writer.send(message);
        }
    }

    /** @param flush false to hold the frame back, so that it shares a later datagram or write */
    void send(FrameAssembler frame, Wire.@Nullable Frame header, boolean flush) {
        boolean beginning = !stream.hasBegun();
        Cell newCentre = header != null && header.hasCentre() ? WorldCodec.decodeCell(header.getCentre()) : null;
        stream.feed(frame, header, newCentre);
        if (flush) {
            ordered.flush();
        }
        if (newCentre != null && !stream.isBorrowed()) {
            gate.control().moved(connection, frame.batch().map().title(), newCentre);
        }
        Wire.SearchTrace trace = frame.batch().traces().get(connectionId);
        if (trace != null && writer.hasRoomToSpare()) {
            writer.send(Wire.ServerMessage.newBuilder().setSearchTrace(trace));
        }
        while (beginning && stream.hasBegun() && !early.isEmpty()) {
            act(early.remove());
        }
    }

    void tell(Wire.ServerMessage message) {
        slowed = message.hasTempo() ? message.getTempo().getSlowness() != 1 : slowed;
        ordered.send(message);
    }

    /** Sends a length-delimited message that many players share. */
    void tell(byte[] message) {
        ordered.sendDelimited(message);
    }

    /** Call on leaving a zone. The next zone announces its speed only if a debugger has changed it. */
    void resetTempo() {
        if (slowed) {
            tell(Wire.ServerMessage.newBuilder()
                    .setTempo(Wire.Tempo.newBuilder().setSlowness(1))
                    .build());
        }
    }

    void describeLink(Wire.ZoneReport.Client.Builder client) {
        client.setConnected(true)
                .setQueued(lastPing.getQueued())
                .setRoundTripMs(lastPing.getRoundTripMs())
                .setBacklog(writer.backlog());
    }

    void report(Wire.ZoneReport.Builder report) {
        if (viewers != null && writer.hasRoomToSpare()) {
            for (Timing.Builder timing : report.getTimingsBuilderList()) {
                timing.setSend(viewers.sendMicrosOf(timing.getFrame()));
            }
            writer.send(Wire.ServerMessage.newBuilder().setReport(report));
        }
    }

    @Override
    public void ended(boolean linkLost) {
        early.clear();
        // Everything that came before the closing message must reach the client before it.
        ordered.useTcp();
        if (udp != null) {
            udp.close();
        }
        gate.fanOut().remove(this);
        gate.connections().remove(connectionId);
        gate.control().ended(admission, linkLost);
    }
}
