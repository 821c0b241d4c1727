package dev.ninegrid.client.load;

import com.google.protobuf.ByteString;
import dev.ninegrid.client.ChatCommand;
import dev.ninegrid.client.ClientEvent;
import dev.ninegrid.client.ClientException;
import dev.ninegrid.client.ClientOptions;
import dev.ninegrid.client.Login;
import dev.ninegrid.client.Trouble;
import dev.ninegrid.client.chat.ChatClient;
import dev.ninegrid.client.net.ClientConnection;
import dev.ninegrid.client.net.GateTransport;
import dev.ninegrid.client.net.InputSender;
import dev.ninegrid.client.net.NetworkContext;
import dev.ninegrid.client.session.RealmLogin;
import dev.ninegrid.client.status.ChatStatus;
import dev.ninegrid.client.status.ClientStats;
import dev.ninegrid.move.Input;
import dev.ninegrid.move.Intent;
import dev.ninegrid.protocol.FrameUnpacker;
import dev.ninegrid.protocol.WorldCodec;
import dev.ninegrid.protocol.text.UserMessageCodec;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.text.UserMessage;
import dev.ninegrid.world.Bounds;
import dev.ninegrid.world.Position;
import io.netty.util.concurrent.EventExecutor;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * A client that logs in, acknowledges, pings, clicks, chats and reconnects with the real client's code, but reads only
 * the header of each frame. It has no replica and no jitter buffer, and so verifies no checksum.
 *
 * <p>{@link #begin}, {@link #cut}, {@link #close} and {@link #stats} may be called from any thread, and the other methods
 * only from {@link #loop}, as by the listener.
 */
public final class LightClient {
    private final NetworkContext net;
    private final ClientOptions options;
    private final FrameListener listener;
    private final RealmLogin realmLogin;
    private final ChatClient chat;
    private final CompletableFuture<Void> closed = new CompletableFuture<>();
    private volatile GateTransport transport;
    private InputSender inputs;
    private @Nullable Bounds bounds;
    private int mapRevision;
    private int lastSequence;
    private long frame;
    private volatile long frames;
    private boolean dialled;
    private boolean admitted;
    private boolean inWorld;
    private boolean loggingOut;

    /** Is called on the client's thread. */
    public interface FrameListener {
        /** Precedes the first frame of each connection, and so follows every reconnect. */
        void onEntered(long frame, Position self);

        /** Is called as a frame arrives, with the newest input that has been carried out so far. */
        void onFrame(long frame, int lastInput);

        /** The next frame is of another map, and may be numbered anew. */
        default void onMapChanged() {}

        /** Receives notices, chat, {@link ClientEvent.Reconnecting} and {@link ClientEvent.Closed}. */
        void onEvent(ClientEvent event);
    }

    LightClient(NetworkContext net, Login login, ClientOptions options, FrameListener listener) {
        this.net = net;
        this.options = options;
        this.listener = listener;
        long seed = options.seed() ^ login.name().hashCode();
        realmLogin = new RealmLogin(net, login, seed, this::dialGate, this::onConnectionLost);
        chat = new ChatClient(net, ~seed, listener::onEvent);
        transport = newTransport();
        inputs = new InputSender(net.loop(), transport, sequence -> {});
    }

    private GateTransport newTransport() {
        var next = new GateTransport(net, options, this::receive, listener::onEvent, this::onConnectionLost);
        next.connection()
                .setPingDecorator(
                        ping -> ping.setRoundTripMs((int) next.roundTrip().toMillis()));
        return next;
    }

    public void begin() {
        whileOpen(realmLogin::requestTicket);
    }

    private void dialGate(ByteString ticket) {
        dialled = true;
        transport.open(Wire.Hello.newBuilder().setTicket(ticket).setLastInput(inputs.lastConfirmed()));
        inputs.open();
    }

    private void receive(Wire.ServerMessage message) {
        switch (message.getKindCase()) {
            case FRAME, PACKED_FRAME -> onFrame(message);
            case PONG -> transport.onTcpPong(message.getPong());
            case UDP_KEY -> transport.onUdpKey(message.getUdpKey());
            case WELCOME -> {
                if (!admitted) {
                    admitted = true;
                    net.simulator().scheduleOutages(options.outages(), options.seed(), this::cut);
                }
            }
            case CHAT_PASS -> {
                if (options.chat()) {
                    chat.use(message.getChatPass());
                }
            }
            case NOTICE ->
                listener.onEvent(new ClientEvent.Notice(
                        UserMessageCodec.textOf(message.getNotice()),
                        message.getNotice().getWarning()));
            default -> {}
        }
    }

    private void onFrame(Wire.ServerMessage message) {
        Wire.Frame header = message.getFrame();
        frame = header.hasEpoch() ? header.getNumber() : frame + 1;
        if (header.hasMap()) {
            onMap(header.getMap());
        }
        if (header.hasInput()) {
            inputs.confirm(header.getInput().getSequence());
        }
        if (!inWorld) {
            Position self = ownPosition(message);
            inWorld = true;
            realmLogin.resetBackoff();
            listener.onEntered(frame, self);
        }
        countFrame();
        listener.onFrame(frame, inputs.lastConfirmed());
    }

    @SuppressWarnings("NonAtomicVolatileUpdate") // Only the client's thread writes it.
    private void countFrame() {
        frames++;
    }

    private void onMap(Wire.MapInfo map) {
        Position min = WorldCodec.decodePosition(map.getMin());
        Position max = WorldCodec.decodePosition(map.getMax());
        bounds = new Bounds(min.x(), min.y(), max.x(), max.y());
        if (inWorld && map.getRevision() != mapRevision) {
            listener.onMapChanged();
        }
        mapRevision = map.getRevision();
    }

    /** A connection's first frame is the only one that is unpacked. */
    private static Position ownPosition(Wire.ServerMessage first) {
        int self = first.getFrame().getEpoch().getUnit();
        return new FrameUnpacker()
                .unpack(first).snapshots().stream()
                        .flatMap(snapshot -> snapshot.units().stream())
                        .filter(unit -> unit.id() == self)
                        .findAny()
                        .orElseThrow(() -> new IllegalArgumentException("a first frame without the player's unit"))
                        .position();
    }

    private void onConnectionLost(ClientException loss) {
        if (closed.isDone()) {
            return;
        }
        transport.close();
        Optional<ClientEvent.Reconnecting> retry =
                admitted && !loggingOut ? realmLogin.retry(loss, options.reconnect()) : Optional.empty();
        if (retry.isEmpty()) {
            finish(loggingOut ? ClientConnection.loggedOut() : loss);
            return;
        }
        InputSender earlier = inputs;
        transport = newTransport();
        inputs = new InputSender(net.loop(), transport, sequence -> {});
        inputs.inherit(earlier);
        dialled = false;
        inWorld = false;
        listener.onEvent(retry.get());
    }

    private void finish(ClientException reason) {
        closed.complete(null);
        realmLogin.cancel();
        net.simulator().cancelOutages();
        chat.stop(reason);
        listener.onEvent(new ClientEvent.Closed(reason.userMessage(), reason.trouble()));
    }

    /** Returns the input's sequence number. The first is 1. */
    public int walkTo(Position goal) {
        inputs.offer(new Input(++lastSequence, Input.NEXT_FRAME, new Intent.WalkTo(goal)));
        return lastSequence;
    }

    public CompletableFuture<UserMessage> chat(ChatCommand command) {
        var result = new CompletableFuture<UserMessage>();
        chat.request(command, Optional.empty(), result);
        return result;
    }

    public ChatStatus chatStatus() {
        return chat.status();
    }

    /** The current map's. Call it only after the first frame. */
    public Bounds bounds() {
        return Objects.requireNonNull(bounds);
    }

    public EventExecutor loop() {
        return net.loop();
    }

    public ClientStats stats() {
        return new ClientStats(frames, 0, 0, false, net.in().total(), net.out().total(), transport.roundTrip());
    }

    /** Any thread may call it. */
    public boolean getsFramesByUdp() {
        return transport.framesByUdp();
    }

    /** Breaks its connections, as a failing network would. */
    public void cut() {
        whileOpen(() -> {
            var reason = new ClientException(
                    Trouble.LINK_LOST, UserMessage.of("The network simulator cut the link. Join again."));
            chat.cut(reason);
            if (dialled) {
                transport.connection().end(reason);
            }
        });
    }

    /** Logs out. */
    public void close() {
        whileOpen(() -> {
            loggingOut = true;
            chat.logOut(transport.roundTrip(), () -> transport.connection().logOut(transport.roundTrip()));
        });
    }

    CompletableFuture<Void> closed() {
        return closed;
    }

    private void whileOpen(Runnable task) {
        net.loop().execute(() -> {
            if (!closed.isDone()) {
                task.run();
            }
        });
    }
}
