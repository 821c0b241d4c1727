package dev.ninegrid.client;

import dev.ninegrid.protocol.Envelope;
import dev.ninegrid.protocol.wire.Wire;
import java.time.Duration;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Both ways to the gate: the TCP connection, and datagrams once they are wanted and get through. */
final class Transport {
    private final Uplink uplink;
    private final Connection connection;
    private final Consumer<Wire.ServerMessage> receiver;
    private final Consumer<ClientEvent> listener;
    private final FrameClock clock = new FrameClock();
    private final UdpProber prober;
    private ClientOptions options;
    private Wire.@Nullable Sync syncSent;
    private boolean measuring;
    private boolean toldOfBlock;
    private @Nullable Udp udp;

    private record Udp(Envelope envelope, Consumer<byte[]> sender) {}

    /** @param listener hears of changes to UDP */
    Transport(
            Uplink uplink,
            ClientOptions options,
            Consumer<Wire.ServerMessage> receiver,
            Consumer<ClientEvent> listener,
            Consumer<ClientException> onEnd) {
        this.uplink = uplink;
        this.options = options;
        this.receiver = receiver;
        this.listener = listener;
        connection = new Connection(uplink, this::receive, onEnd);
        prober = new UdpProber(
                uplink.loop(),
                clock,
                connection::ping,
                ping -> sendDatagram(Wire.ClientMessage.newBuilder().setPing(ping)),
                this::udpChanged);
    }

    void open(Wire.Hello.Builder hello) {
        syncSent = sync();
        connection.open(hello.setService(Wire.Hello.Service.GATE).setSync(syncSent));
    }

    void close() {
        connection.hangUp();
        prober.stop();
    }

    /** @param measure opens UDP even if play does not need it, since only datagrams show loss */
    void configure(ClientOptions changed, boolean measure) {
        options = changed;
        measuring = measure;
        sendSync();
    }

    private void sendSync() {
        Wire.Sync sync = sync();
        if (syncSent != null && !sync.equals(syncSent)) {
            syncSent = sync;
            connection.send(Wire.ClientMessage.newBuilder().setSync(sync));
        }
    }

    private Wire.Sync sync() {
        Wire.Streams one = options.takesState() ? Wire.Streams.STATE : Wire.Streams.FRAMES;
        return Wire.Sync.newBuilder()
                .setStreams(options.comparing() ? Wire.Streams.BOTH : one)
                .setPredict(options.predicting())
                .setUdp(measuring || options.predicting() || options.takesState())
                .setPosesByUdp(prober.state() == NetworkStatus.Udp.WORKING)
                .build();
    }

    private void receive(Wire.ServerMessage message) {

        if (message.hasPong()) {
            prober.pongByTcp(message.getPong());
        } else if (!message.hasUdpKey()) {
            receiver.accept(message);
        } else if (udp == null) {
            Envelope envelope = Envelope.atClient(message.getUdpKey());
            udp = new Udp(
                    envelope,
                    uplink.dialer()
                            .udpBeside(connection.channel())
                            .open(datagram ->
                                    uplink.link().receiveDatagram(datagram, arrived -> open(arrived, envelope))));
            prober.start();
        }
    }

    private void open(byte[] datagram, Envelope envelope) {
        Wire.ServerMessage message =
                envelope.open(datagram, Wire.ServerMessage.parser()).orElse(null);
        if (message == null || connection.hasEnded()) {
            return;
        }
        uplink.in().add(MessageKind.of(message), datagram.length);
        try {
            if (message.hasChallenge()) {
                prober.heardUdp();
                sendDatagram(Wire.ClientMessage.newBuilder().setProof(message.getChallenge()));
            } else if (message.hasPong()) {
                prober.pongByUdp(message.getPong());
            } else if (message.hasPoses()) {
                prober.heardSnapshot();
                receiver.accept(message);
            }
        } catch (RuntimeException fault) {
            connection.fail(fault);
        }
    }

    /** Does nothing until there is a key. */
    void sendDatagram(Wire.ClientMessage.Builder builder) {
        Udp open = udp;
        if (open != null && !connection.hasEnded()) {
            Wire.ClientMessage message = builder.build();
            open.envelope().seal(message.toByteArray()).ifPresent(datagram -> {
                uplink.out().add(MessageKind.of(message), datagram.length);
                uplink.link().sendDatagram(datagram, open.sender());
            });
        }
    }

    private void udpChanged(NetworkStatus.Udp state) {
        sendSync();
        boolean blocked = state == NetworkStatus.Udp.BLOCKED;
        if (blocked != toldOfBlock) {
            toldOfBlock = blocked;
            listener.accept(new ClientEvent.Notice(
                    blocked
                            ? "UDP is blocked, so everything goes over TCP. For smoother play, let UDP through on the server's port."
                            : "UDP gets through again.",
                    blocked));
        }
    }

    Connection connection() {
        return connection;
    }

    FrameClock clock() {
        return clock;
    }

    Traffic in() {
        return uplink.in();
    }

    Duration roundTrip() {
        return prober.roundTrip();
    }

    NetworkStatus status() {
        return new NetworkStatus(
                prober.roundTrip(),
                prober.loss(),
                prober.state(),
                uplink.in().byKind(),
                uplink.out().byKind());
    }
}
