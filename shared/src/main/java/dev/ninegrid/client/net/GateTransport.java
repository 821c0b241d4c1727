package dev.ninegrid.client.net;

import dev.ninegrid.client.ClientEvent;
import dev.ninegrid.client.ClientException;
import dev.ninegrid.client.ClientOptions;
import dev.ninegrid.client.status.MessageKind;
import dev.ninegrid.client.status.NetworkStatus;
import dev.ninegrid.protocol.net.DatagramCipher;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.text.UserMessage;
import java.time.Duration;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The two transports to the gate: the TCP connection, and UDP once it is needed and gets through. */
public final class GateTransport {
    private final NetworkContext net;
    private final ClientConnection connection;
    private final Consumer<Wire.ServerMessage> receiver;
    private final Consumer<ClientEvent> listener;
    private final ServerClock clock = new ServerClock();
    private final UdpProber prober;
    private ClientOptions options;
    private Wire.@Nullable Sync syncSent;
    private boolean measuring;
    private boolean blockReported;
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
        connection = new ClientConnection(net, receiver, onEnd);
        prober = new UdpProber(
                net.loop(),
                clock,
                connection::ping,
                ping -> sendDatagram(Wire.ClientMessage.newBuilder().setPing(ping)),
                this::udpChanged);
    }

    public void open(Wire.Hello.Builder hello) {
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
        Wire.ServerMessage message =
                cipher.open(datagram, Wire.ServerMessage.parser()).orElse(null);
        if (message == null || connection.isClosed()) {
            return;
        }
        net.in().add(MessageKind.of(message), datagram.length);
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

    /** Does nothing until the server has sent a UDP key. */
    void sendDatagram(Wire.ClientMessage.Builder builder) {
        UdpPath open = udp;
        if (open != null && !connection.isClosed()) {
            Wire.ClientMessage message = builder.build();
            open.cipher().seal(message.toByteArray()).ifPresent(datagram -> {
                net.out().add(MessageKind.of(message), datagram.length);
                net.simulator().sendDatagram(datagram, open.sender());
            });
        }
    }

    private void udpChanged(NetworkStatus.Udp state) {
        sendSync();
        boolean blocked = state == NetworkStatus.Udp.BLOCKED;
        if (blocked != blockReported) {
            blockReported = blocked;
            listener.accept(new ClientEvent.Notice(
                    blocked
                            ? UserMessage.of("UDP is blocked, so everything goes over TCP."
                                    + " For smoother play, let UDP through on the server's port.")
                            : UserMessage.of("UDP gets through again."),
                    blocked));
        }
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
