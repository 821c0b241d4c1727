package dev.ninegrid.client.net;

import com.google.protobuf.InvalidProtocolBufferException;
import dev.ninegrid.client.ClientEvent;
import dev.ninegrid.client.ClientException;
import dev.ninegrid.client.ClientOptions;
import dev.ninegrid.client.SyncMode;
import dev.ninegrid.client.status.FrameQueueStatus.Delivery;
import dev.ninegrid.client.status.MessageKind;
import dev.ninegrid.client.status.NetworkStatus;
import dev.ninegrid.protocol.Protocol;
import dev.ninegrid.protocol.net.DatagramCipher;
import dev.ninegrid.protocol.net.MessageEncoder;
import dev.ninegrid.protocol.reliable.ReliableReceiver;
import dev.ninegrid.protocol.reliable.SegmentFormat;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.text.UserMessage;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The two transports to the gate: the TCP connection, and UDP once it gets through. The receiver gets the gate's
 * messages in their order, whichever way they came.
 */
public final class GateTransport {
    private static final Logger LOG = LoggerFactory.getLogger(GateTransport.class);

    /** With a shorter round trip, asking for a lost frame again takes no longer than waiting for its repeat. */
    private static final long QUICK_REPAIR = Duration.ofMillis(20).toNanos();

    private static final int SHARE_WINDOW_BYTES = 4_096;

    private final NetworkContext net;
    private final ClientConnection connection;
    private final Consumer<Wire.ServerMessage> receiver;
    private final Consumer<ClientEvent> listener;
    private final ServerClock clock = new ServerClock();
    private final UdpProber prober;
    private final ReliableReceiver stream = new ReliableReceiver(this::onStreamMessage);
    private final CongestionDetector congestion;
    private final byte[] plaintext = new byte[Protocol.MAX_DATAGRAM_BYTES];
    private ClientOptions options;
    private Wire.@Nullable Sync syncSent;
    private boolean measuring;
    private boolean blockReported;
    private Delivery delivery = Delivery.TCP;

    /** The share of the stream's recent bytes that are not frames. */
    private double foreignShare;

    private boolean segmentSinceUpdate;
    private long updatedAt;
    private long fastestRoundTrip = Long.MAX_VALUE;
    private volatile boolean framesByUdp;
    private @Nullable UdpPath udp;

    private record UdpPath(DatagramCipher cipher, Consumer<byte[]> sender) {}

    /** @param listener receives a notice when UDP becomes blocked or works again */
    public GateTransport(
            NetworkContext net,
            ClientOptions options,
            Consumer<Wire.ServerMessage> receiver,
            Consumer<ClientEvent> listener,
            Consumer<ClientException> onEnd) {
        this.net = net;
        this.options = options;
        this.receiver = receiver;
        this.listener = listener;
        connection = new ClientConnection(net, this::onTcpMessage, onEnd);
        prober = new UdpProber(net.loop(), clock, new ProbedLink());
        congestion = new CongestionDetector(net.now());
        updatedAt = net.now();
        connection.runBesideUdp(prober::isClean, message -> {
            if (framesByUdp) {
                message.setAck(stream.ackWithGap());
            }
        });
    }

    public void open(Wire.Hello.Builder hello) {
        updateDemand();
        syncSent = sync();
        connection.open(hello.setService(Wire.Hello.Service.GATE).setSync(syncSent));
    }

    public void close() {
        connection.close();
        prober.stop();
    }

    /** Applies new options. With {@code measure}, UDP is opened even if play does not need it, to measure loss. */
    public void configure(ClientOptions changed, boolean measure) {
        options = changed;
        measuring = measure;
        updateDemand();
        sendSync();
    }

    private void updateDemand() {
        UdpProber.Demand forPlay = needsClock() ? UdpProber.Demand.CLOCK : UdpProber.Demand.FRAMES;
        prober.setDemand(measuring || options.takesState() ? UdpProber.Demand.MEASUREMENT : forPlay);
    }

    private void sendSync() {
        Wire.Sync sync = sync();
        if (syncSent != null && !sync.equals(syncSent)) {
            if (sync.getFramesByUdp() && !syncSent.getFramesByUdp()) {
                prober.awaitSegments();
            }
            syncSent = sync;
            connection.send(Wire.ClientMessage.newBuilder().setSync(sync));
        }
        framesByUdp = sync.getFramesByUdp() && stream.received() > 0;
    }

    private Wire.Sync sync() {
        Wire.Streams one = options.takesState() ? Wire.Streams.STATE : Wire.Streams.FRAMES;
        return Wire.Sync.newBuilder()
                .setStreams(options.comparing() ? Wire.Streams.BOTH : one)
                .setPredict(options.predicting())
                .setUdp(needsClock() || wantsFramesByUdp())
                .setPosesByUdp(prober.state() == NetworkStatus.Udp.WORKING)
                .setFramesByUdp(asksForSegments())
                .build();
    }

    private boolean needsClock() {
        return measuring || options.predicting() || options.takesState();
    }

    private boolean wantsFramesByUdp() {
        return options.framesByUdp() && (options.comparing() || options.sync() == SyncMode.FRAMES);
    }

    private boolean asksForSegments() {
        return wantsFramesByUdp() && prober.canReceive() && !congestion.forbidsUdp(net.now());
    }

    private void onTcpMessage(Wire.ServerMessage message) {
        delivery = Delivery.TCP;
        if (message.hasSegment()) {
            stream.onTcp(message.getSegment());
            update();
        } else {
            receiver.accept(message);
        }
    }

    private void onStreamMessage(byte[] bytes, int from, int length, boolean repeat) {
        if (connection.isClosed()) {
            return;
        }
        try {
            Wire.ServerMessage message = Wire.ServerMessage.parser().parseFrom(bytes, from, length);
            MessageKind kind = MessageKind.of(message);
            foreignShare +=
                    ((kind == MessageKind.FRAMES ? 0 : 1) - foreignShare) * length / (length + SHARE_WINDOW_BYTES);
            if (kind != MessageKind.FRAMES) {
                // Its segment was counted as frames.
                net.in().add(MessageKind.FRAMES, -MessageEncoder.prefixedSize(length));
                net.in().add(kind, MessageEncoder.prefixedSize(length));
            }
            if (delivery != Delivery.TCP) {
                delivery = repeat ? Delivery.RECOVERED : Delivery.UDP;
            }
            receiver.accept(message);
        } catch (InvalidProtocolBufferException malformed) {
            throw new IllegalArgumentException("a message that cannot be decoded", malformed);
        }
    }

    public void onTcpPong(Wire.Pong pong) {
        prober.pongByTcp(pong);
    }

    /** Opens the UDP socket with the first key that the server sends. */
    public void onUdpKey(Wire.UdpKey key) {
        if (udp == null) {
            DatagramCipher cipher = DatagramCipher.atClient(key);
            udp = new UdpPath(
                    cipher,
                    net.dialer()
                            .udpBeside(connection.channel())
                            .open(datagram ->
                                    net.simulator().receiveDatagram(datagram, arrived -> onDatagram(arrived, cipher))));
            prober.start();
        }
    }

    private void onDatagram(byte[] datagram, DatagramCipher cipher) {
        int length = cipher.open(datagram, datagram.length, plaintext);
        if (length < 0 || connection.isClosed()) {
            return;
        }
        stream.countDatagram(ByteBuffer.wrap(datagram).getInt());
        try {
            if (SegmentFormat.isSegment(plaintext, length)) {
                net.in().add(MessageKind.FRAMES, datagram.length);
                onSegment(length);
            } else {
                Wire.ServerMessage message = Wire.ServerMessage.parser().parseFrom(plaintext, 0, length);
                net.in().add(MessageKind.of(message), datagram.length);
                onDatagram(message);
            }
        } catch (InvalidProtocolBufferException unknown) {
            LOG.debug("Ignored a datagram that cannot be decoded");
        } catch (RuntimeException fault) {
            connection.fail(fault);
        }
    }

    private void onSegment(int length) {
        prober.heardSegment();
        segmentSinceUpdate = true;
        // Repeats of other messages, such as state sync's events while comparing, are no cost of frame sync.
        int foreignRepeats = (int) (SegmentFormat.repeatedBytes(plaintext) * foreignShare);
        if (foreignRepeats > 0) {
            net.in().add(MessageKind.FRAMES, -foreignRepeats);
            net.in().add(MessageKind.OTHER, foreignRepeats);
        }
        delivery = Delivery.UDP;
        stream.onDatagram(plaintext, length);
        if (stream.shouldAck()) {
            sendDatagram(Wire.ClientMessage.newBuilder().setAck(stream.ackWithGap()));
        }
    }

    private void onDatagram(Wire.ServerMessage message) {
        if (message.hasChallenge()) {
            prober.heardUdp();
            sendDatagram(Wire.ClientMessage.newBuilder().setProof(message.getChallenge()));
            // If the address has changed, what was sent to the old one is lost.
            pingByUdp(net.now(), framesByUdp);
        } else if (message.hasPong()) {
            boolean outage = !prober.canReceive();
            long roundTrip = prober.pongByUdp(message.getPong());
            fastestRoundTrip = Math.min(fastestRoundTrip, roundTrip);
            congestion.onRoundTrip(roundTrip, stream.lostRecently(), net.now());
            if (outage) {
                update();
            }
        } else if (message.hasPoses()) {
            prober.heardSnapshot();
            receiver.accept(message);
        }
    }

    private void pingByUdp(long token, boolean framesOverdue) {
        var message = Wire.ClientMessage.newBuilder().setPing(connection.newPing(token));
        sendDatagram(framesOverdue ? message.setAck(stream.ackAfterSilence()) : message);
    }

    /** Adds an ack if one is of use. Does nothing until the server has sent a UDP key. */
    void sendDatagram(Wire.ClientMessage.Builder builder) {
        UdpPath open = udp;
        if (open != null && !connection.isClosed()) {
            if (framesByUdp && !builder.hasAck()) {
                builder.setAck(stream.ack());
            }
            Wire.ClientMessage message = builder.build();
            open.cipher().seal(message.toByteArray()).ifPresent(datagram -> {
                net.out().add(MessageKind.of(message), datagram.length);
                net.simulator().sendDatagram(datagram, open.sender());
            });
        }
    }

    /** Chooses the frames' transport and their repeats from what is now known of the link. */
    private void update() {
        long now = net.now();
        congestion.onTick(
                segmentSinceUpdate && stream.hasGap(),
                now - updatedAt,
                roundTrip().toNanos(),
                now);
        updatedAt = now;
        segmentSinceUpdate = false;
        stream.describeLink(fastestRoundTrip > QUICK_REPAIR, congestion.forbidsRepeats(now));
        if (!prober.canReceive()) {
            stream.skipOutage();
        }
        sendSync();
        reportBlock();
    }

    /** A client that uses UDP only for frames is a program, which has nobody to tell. */
    private void reportBlock() {
        boolean blocked = prober.state() == NetworkStatus.Udp.BLOCKED;
        if (blocked != blockReported && needsClock()) {
            blockReported = blocked;
            listener.accept(new ClientEvent.Notice(
                    blocked
                            ? UserMessage.of("UDP is blocked, so everything goes over TCP."
                                    + " For smoother play, let UDP through on the server's port.")
                            : UserMessage.of("UDP gets through again."),
                    blocked));
        }
    }

    private final class ProbedLink implements UdpProber.Link {
        @Override
        public void pingByTcp() {
            connection.ping();
        }

        @Override
        public void pingByUdp(long token, boolean framesOverdue) {
            GateTransport.this.pingByUdp(token, framesOverdue);
        }

        @Override
        public boolean expectsSegments() {
            return framesByUdp;
        }

        @Override
        public boolean losesNoSegments() {
            return framesByUdp && stream.isClean();
        }

        @Override
        public void update() {
            GateTransport.this.update();
        }
    }

    /** Whether one datagram can be trusted to reach the gate. */
    boolean isLinkClean() {
        return prober.isClean() && stream.isClean();
    }

    /** Whether an input that goes by TCP is worth repeating in datagrams. */
    boolean needsInputCopies() {
        return needsClock() || prober.hasLostProbes();
    }

    /** A datagram to the gate has had no effect. Only prediction gains enough from closer watching to pay for it. */
    void suspectLoss() {
        if (needsClock()) {
            prober.watchClosely();
        }
    }

    /** Whether frames now come by UDP. Any thread may call it. */
    public boolean framesByUdp() {
        return framesByUdp;
    }

    /** How the message that the receiver is handling came. */
    public Delivery delivery() {
        return delivery;
    }

    public ClientConnection connection() {
        return connection;
    }

    public ServerClock clock() {
        return clock;
    }

    public TrafficCounter in() {
        return net.in();
    }

    public Duration roundTrip() {
        return prober.roundTrip();
    }

    public NetworkStatus status() {
        return new NetworkStatus(
                prober.roundTrip(),
                prober.loss(),
                prober.state(),
                net.in().byKind(),
                net.out().byKind());
    }
}
