package dev.ninegrid.server.net;

import com.google.protobuf.UnknownFieldSet;
import dev.ninegrid.protocol.Protocol;
import dev.ninegrid.protocol.net.MessageDecoder;
import dev.ninegrid.protocol.text.UserMessageCodec;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.protocol.wire.Wire.Closed.Code;
import dev.ninegrid.text.UserMessage;
import io.github.bucket4j.Bucket;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.EventLoop;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.DecoderException;
import io.netty.handler.codec.TooLongFrameException;
import io.netty.handler.ssl.SslHandler;
import io.netty.util.NetUtil;
import io.netty.util.concurrent.Future;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/**
 * One accepted connection. It enforces the limits that all services share (rate, size, silence, time to log in), and
 * closes the connection with a reason when one is broken.
 */
public final class PeerConnection extends SimpleChannelInboundHandler<Wire.ClientMessage> {
    private static final Logger LOG = LoggerFactory.getLogger(PeerConnection.class);
    private static final int SECONDS_TO_LOG_IN = 10;
    private static final int FIRST_INNER_FIELD = 1_000;

    private final ConnectionAcceptor acceptor;
    private final Channel channel;
    private final InetSocketAddress address;
    private final ConnectionWriter writer;
    private final Bucket messageAllowance;
    private @Nullable Future<?> healthTimer;
    private @Nullable ConnectionHandler handler;
    private @Nullable String name;

    /** The messages that arrive while the connection moves to another event loop. Null at other times. */
    private @Nullable List<Wire.ClientMessage> messagesDuringMove;

    private boolean awaitingLogin = true;
    private boolean trusted;
    private int loginSeconds;
    private int silentSeconds;
    private int backedUpSeconds;
    private volatile boolean ended;

    PeerConnection(ConnectionAcceptor acceptor, Channel channel, InetSocketAddress address) {
        this.acceptor = acceptor;
        this.channel = channel;
        this.address = address;
        writer = new ConnectionWriter(channel, this::closeAsTooSlow);
        messageAllowance = RateLimit.MESSAGES.newBucket(channel.eventLoop().ticker());
    }

    public ConnectionWriter writer() {
        return writer;
    }

    public InetAddress address() {
        return address.getAddress();
    }

    boolean isEncrypted() {
        return channel.pipeline().get(SslHandler.class) != null;
    }

    /** Any thread may call this. */
    public boolean hasEnded() {
        return ended;
    }

    /** Starts or pauses the login timeout, which should run only while the server is waiting for the client. */
    public void awaitLogin(boolean clientsTurn) {
        awaitingLogin = clientsTurn;
    }

    /** Marks the peer as an authenticated service. It may then send inner messages, at any rate and far larger. */
    public void trust() {
        trusted = true;
        awaitingLogin = false;
        channel.pipeline().get(MessageDecoder.class).setLimit(Protocol.MAX_INNER_MESSAGE_BYTES);
    }

    /** Sets the name under which the log refers to this connection. */
    public void setName(String player) {
        name = player;
    }

    /** The client has shown by another way, such as a datagram, that it is still there. */
    public void heardElsewhere() {
        silentSeconds = 0;
    }

    /** Answers a ping without a zone clock. */
    public void answer(Wire.Ping ping) {
        writer.send(pong(ping, 0));
    }

    /** Builds the reply to a ping. The clock is the zone's, or 0 if there is none. */
    public static Wire.ServerMessage.Builder pong(Wire.Ping ping, long clockMicros) {
        return Wire.ServerMessage.newBuilder()
                .setPong(Wire.Pong.newBuilder().setToken(ping.getToken()).setClock(clockMicros));
    }

    @Override
    public void handlerAdded(ChannelHandlerContext context) {
        startHealthChecks();
    }

    private void startHealthChecks() {
        healthTimer = channel.eventLoop().scheduleWithFixedDelay(this::checkHealth, 1, 1, TimeUnit.SECONDS);
    }

    private void stopHealthChecks() {
        if (healthTimer != null) {
            healthTimer.cancel(false);
        }
    }

    // Counts checks instead of elapsed time, so that a pause of this process, such as a breakpoint, drops no client.
    private void checkHealth() {
        long limit = Protocol.SILENCE_LIMIT.toSeconds();
        backedUpSeconds = writer.isBackedUp() ? backedUpSeconds + 1 : 0;
        if (++silentSeconds >= limit) {
            close(
                    Code.SILENT,
                    UserMessage.of(
                            "The server heard nothing for %s seconds. Check the network and join again.", limit));
        } else if (backedUpSeconds >= limit) {
            closeAsTooSlow();
        } else if (awaitingLogin && ++loginSeconds >= SECONDS_TO_LOG_IN) {
            close(
                    Code.SILENT,
                    UserMessage.of(
                            "No login came within %s seconds. Check the network and join again.", SECONDS_TO_LOG_IN));
        }
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, Wire.ClientMessage message) {
        receive(message);
    }

    private void receive(Wire.ClientMessage message) {
        if (messagesDuringMove != null) {
            messagesDuringMove.add(message);
        } else if (!ended) {
            silentSeconds = 0;
            try {
                dispatch(message);
            } catch (DisconnectException disconnect) {
                close(disconnect.code(), disconnect.reason());
            }
        }
    }

    private void dispatch(Wire.ClientMessage message) throws DisconnectException {
        if (!trusted && (handler == null || !handler.limitsRateOf(message)) && !messageAllowance.tryConsume(1)) {
            throw new DisconnectException(
                    Code.FLOODING,
                    "Too many messages. Send at most " + RateLimit.MESSAGES.timesPerSecond() + " a second.");
        }
        if (!trusted && isInner(message)) {
            throw new DisconnectException(
                    Code.FORBIDDEN, "That message is only for the server's own services. Send those that players may.");
        }
        if (handler == null) {
            NetworkService service = acceptor.serviceFor(this, message);
            EventLoop target = service.eventLoop().orElse(channel.eventLoop());
            if (target.equals(channel.eventLoop())) {
                accept(service, message.getHello());
            } else {
                moveTo(target, service, message.getHello());
            }
        } else if (message.hasHello()) {
            throw new DisconnectException(Code.MALFORMED, "The server got a second Hello. Send one, at the start.");
        } else {
            handler.receive(message);
        }
    }

    private void accept(NetworkService service, Wire.Hello hello) throws DisconnectException {
        handler = service.accept(this, hello);
        if (ended) {
            // A write failed while the service was still accepting the connection.
            handler.ended(true);
        }
    }

    /** Reading is paused during the move, so at most one read's worth of messages can queue up. */
    private void moveTo(EventLoop target, NetworkService service, Wire.Hello hello) {
        var waiting = new ArrayList<Wire.ClientMessage>();
        messagesDuringMove = waiting;
        stopHealthChecks();
        channel.config().setAutoRead(false);
        var unused = channel.deregister().addListener(left -> {
            var unusedToo = target.register(channel).addListener(arrived -> {
                messagesDuringMove = null;
                if (arrived.isSuccess() && !ended) {
                    resume(service, hello, waiting);
                } else {
                    service.endedWhileMoving();
                }
            });
        });
    }

    /** This runs outside the pipeline, so a failure would not reach {@link #exceptionCaught}. */
    private void resume(NetworkService service, Wire.Hello hello, List<Wire.ClientMessage> waiting) {
        startHealthChecks();
        try {
            accept(service, hello);
            waiting.forEach(this::receive);
        } catch (DisconnectException disconnect) {
            close(disconnect.code(), disconnect.reason());
        } catch (RuntimeException bug) {
            failWith(bug);
        }
        channel.config().setAutoRead(true);
    }

    private static boolean isInner(Wire.ClientMessage message) {
        UnknownFieldSet unknown = message.getUnknownFields();
        return message.hasInner()
                || (!unknown.isEmpty()
                        && unknown.asMap().keySet().stream().anyMatch(field -> field >= FIRST_INNER_FIELD));
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        if (cause instanceof IOException || cause.getCause() instanceof SSLException) {
            var unused = context.close();
        } else if (cause instanceof TooLongFrameException) {
            close(
                    Code.OVERSIZED,
                    UserMessage.plain("The server got " + cause.getMessage() + ". Send smaller messages."));
        } else if (cause instanceof DecoderException) {
            close(
                    Code.MALFORMED,
                    UserMessage.plain("The server got " + cause.getMessage() + ". Connect with a Ninegrid client."));
        } else {
            failWith(cause);
        }
    }

    /** Logs a bug in the server, and closes the connection. */
    public void failWith(Throwable bug) {
        LOG.error("Failed to serve {}", this, bug);
        close(Code.SERVER_FAULT, UserMessage.of("The server failed to serve this connection. Join again."));
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        if (!ended) {
            LOG.atLevel(name == null ? Level.DEBUG : Level.INFO).log("{} hung up", this);
            end(true);
        }
    }

    /** Closes the socket without sending a reason. */
    public void drop() {
        var unused = channel.close();
    }

    public void closeAsTooSlow() {
        close(
                Code.TOO_SLOW,
                UserMessage.of("The link was too slow for what the server sends. Check the network and join again."));
    }

    public void closeFromAnyThread(Code code, UserMessage reason) {
        if (channel.eventLoop().inEventLoop()) {
            close(code, reason);
        } else {
            channel.eventLoop().execute(() -> closeFromAnyThread(code, reason));
        }
    }

    public void close(Code code, UserMessage reason) {
        boolean linkLost = code == Code.SILENT || code == Code.TOO_SLOW;
        if (!ended) {
            boolean routine =
                    name == null && (code == Code.LOGGED_OUT || code == Code.TLS_REQUIRED || code == Code.STOPPING);
            LOG.atLevel(routine ? Level.DEBUG : Level.INFO)
                    .log("{} {} ({})", this, name == null ? "was refused" : "left", code);
            acceptor.countClose(code);
            end(linkLost);
            writer.close(UserMessageCodec.closed(code, reason));
        }
    }

    private void end(boolean linkLost) {
        ended = true;
        stopHealthChecks();
        if (handler != null) {
            handler.ended(linkLost);
        }
    }

    @Override
    public String toString() {
        return (name == null ? "A connection" : "'" + name + "'") + " from " + NetUtil.toSocketAddressString(address);
    }
}
