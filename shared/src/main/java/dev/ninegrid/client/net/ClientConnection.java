package dev.ninegrid.client.net;

import dev.ninegrid.client.ClientException;
import dev.ninegrid.client.Trouble;
import dev.ninegrid.client.status.MessageKind;
import dev.ninegrid.protocol.Protocol;
import dev.ninegrid.protocol.net.MessageEncoder;
import dev.ninegrid.protocol.net.OutboundConnection;
import dev.ninegrid.protocol.text.UserMessageCodec;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.text.UserMessage;
import io.netty.channel.Channel;
import io.netty.handler.codec.DecoderException;
import java.io.IOException;
import java.time.Duration;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import javax.net.ssl.SSLException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A client's connection to one of a server's services. It counts traffic, and reports why it ended exactly once.
 */
public final class ClientConnection extends OutboundConnection {
    private static final Logger LOG = LoggerFactory.getLogger(ClientConnection.class);
    private static final Duration LOGOUT_TIMEOUT = Duration.ofSeconds(1);

    /** While datagrams keep the connection alive, only one beat in this many sends a ping. */
    private static final int BEATS_FOR_PING_BESIDE_UDP = 3;

    private final NetworkContext net;
    private final Consumer<Wire.ServerMessage> receiver;
    private final Consumer<ClientException> onEnd;
    private int pongsHeard;
    private boolean receivedAny;

    private Consumer<Wire.Ping.Builder> pingDecorator = ping -> {};
    private Runnable beforeRequest = () -> {};
    private BooleanSupplier keptAliveByUdp = () -> false;
    private Consumer<Wire.ClientMessage.Builder> addAck = message -> {};
    private int beats;

    /** @param receiver also gets the server's closing message, before {@code onEnd} is called */
    public ClientConnection(
            NetworkContext net, Consumer<Wire.ServerMessage> receiver, Consumer<ClientException> onEnd) {
        super(net.loop(), Protocol.MAX_SERVER_MESSAGE_BYTES);
        this.net = net;
        this.receiver = receiver;
        this.onEnd = onEnd;
    }

    public static ClientException loggedOut() {
        return new ClientException(Trouble.LOGGED_OUT, UserMessage.of("You logged out."));
    }

    /** Connects, and sends the hello. Messages sent in the meantime follow it. */
    public void open(Wire.Hello.Builder hello) {
        var unused = net.dialer()
                .dial(hello.getService(), net.simulator().newHandler())
                .whenComplete((connected, failure) -> {
                    if (connected == null) {
                        fail(failure);
                    } else if (isClosed()) {
                        var unusedClose = connected.close();
                    } else {
                        start(connected, hello);
                        if (hello.getService() == Wire.Hello.Service.GATE) {
                            ping();
                        }
                    }
                });
    }

    @Override
    protected void write(Channel to, Wire.ClientMessage message) {
        if (!message.hasPing() && !message.hasInputs()) {
            beforeRequest.run();
        }
        net.out().add(MessageKind.of(message), MessageEncoder.prefixedSize(message.getSerializedSize()));
        super.write(to, message);
    }

    @Override
    protected void onSilence() {
        end(new ClientException(
                Trouble.LINK_LOST,
                UserMessage.of(
                        "Nothing has come from %s for %d seconds. Check the network, and that it is a Ninegrid server.",
                        net.server(), Protocol.SILENCE_LIMIT.toSeconds())));
    }

    public void setPingDecorator(Consumer<Wire.Ping.Builder> decorator) {
        pingDecorator = decorator;
    }

    /** Sets what runs before any message but a ping or inputs is written. */
    void setBeforeRequest(Runnable task) {
        beforeRequest = task;
    }

    /** @param ackAdder acknowledges the message stream in a ping */
    void runBesideUdp(BooleanSupplier keptAlive, Consumer<Wire.ClientMessage.Builder> ackAdder) {
        keptAliveByUdp = keptAlive;
        addAck = ackAdder;
    }

    @Override
    protected boolean skipsBeat() {
        return ++beats % BEATS_FOR_PING_BESIDE_UDP != 0 && keptAliveByUdp.getAsBoolean();
    }

    @Override
    public void ping() {
        var message = Wire.ClientMessage.newBuilder().setPing(newPing(net.now()).setPongsHeard(pongsHeard));
        addAck.accept(message);
        send(message);
    }

    /** Creates a ping whose token is the time of sending. */
    Wire.Ping.Builder newPing(long nowNanos) {
        Wire.Ping.Builder ping = Wire.Ping.newBuilder().setToken(nowNanos);
        pingDecorator.accept(ping);
        return ping;
    }

    @Override
    protected void onMessage(Wire.ServerMessage message) {
        receivedAny = true;
        pongsHeard += message.hasPong() ? 1 : 0;
        net.in().add(MessageKind.of(message), MessageEncoder.prefixedSize(message.getSerializedSize()));
        receiver.accept(message);
        if (message.hasClosed()) {
            Wire.Closed closed = message.getClosed();
            end(new ClientException(troubleOf(closed.getCode()), UserMessageCodec.reasonOf(closed)));
        }
    }

    @Override
    public void fail(Throwable cause) {
        if (cause instanceof ClientException known) {
            end(known);
        } else if (cause instanceof IOException || cause.getCause() instanceof SSLException) {
            onDisconnect();
        } else if (cause instanceof DecoderException || cause instanceof IllegalArgumentException) {
            end(new ClientException(UserMessage.of(
                    "%s sent %s. Check that it is a Ninegrid server of this version.",
                    net.server(), UserMessage.from(cause))));
        } else {
            LOG.error("The client failed", cause);
            end(new ClientException(UserMessage.of("The client failed with %s. Join again.", cause)));
        }
    }

    @Override
    protected void onDisconnect() {
        end(new ClientException(
                Trouble.LINK_LOST,
                receivedAny
                        ? UserMessage.of(
                                "The connection to %s was lost. Check the network and the server, and join again.",
                                net.server())
                        : UserMessage.of(
                                "%s hung up without a word. Check that it is a Ninegrid server.", net.server())));
    }

    /** Sends a logout, and waits briefly for the server to close, which shows that it has received everything. */
    public void logOut(Duration roundTrip) {
        if (!isStarted()) {
            end(loggedOut());
        } else if (!isClosed()) {
            send(Wire.ClientMessage.newBuilder().setLogout(Wire.Logout.getDefaultInstance()));
            var unused = net.after(LOGOUT_TIMEOUT.plus(roundTrip.multipliedBy(2)), () -> end(loggedOut()));
        }
    }

    /** Unlike {@link #close}, this reports the reason to the owner. */
    public void end(ClientException reason) {
        if (!isClosed()) {
            close();
            onEnd.accept(reason);
        }
    }

    private static Trouble troubleOf(Wire.Closed.Code code) {
        return switch (code) {
            case LOGGED_OUT -> Trouble.LOGGED_OUT;
            case SILENT, TOO_SLOW, BAD_TICKET -> Trouble.LINK_LOST;
            case STOPPING, SERVER_FAULT -> Trouble.SERVER_STOPPED;
            case FULL, UNAVAILABLE -> Trouble.BUSY;
            case NEEDS_ACCOUNT -> Trouble.NEEDS_ACCOUNT;
            case BAD_LOGIN -> Trouble.BAD_LOGIN;
            case SERVER_PASSWORD -> Trouble.SERVER_PASSWORD;
            case NAME_TAKEN -> Trouble.NAME_TAKEN;
            case TAKEN_OVER -> Trouble.TAKEN_OVER;
            case KICKED -> Trouble.KICKED;
            case BANNED -> Trouble.BANNED;
            case THROTTLED -> Trouble.THROTTLED;
            default -> Trouble.OTHER;
        };
    }
}
