package dev.ninegrid.client.net;

import dev.ninegrid.client.ClientException;
import dev.ninegrid.client.Trouble;
import dev.ninegrid.client.status.MessageKind;
import dev.ninegrid.protocol.Protocol;
import dev.ninegrid.protocol.net.MessageDecoder;
import dev.ninegrid.protocol.net.MessageEncoder;
import dev.ninegrid.protocol.text.PlayerText;
import dev.ninegrid.protocol.wire.Wire;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.DecoderException;
import io.netty.util.concurrent.Future;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The life of one connection: dialling, greeting, pings, and its end, which always has a reason. */
public final class ClientConnection extends SimpleChannelInboundHandler<Wire.ServerMessage> {
    private static final Logger LOG = LoggerFactory.getLogger(ClientConnection.class);
    private static final Duration LOGOUT_PATIENCE = Duration.ofSeconds(1);

    private final NetworkContext net;
    private final Consumer<Wire.ServerMessage> receiver;
    private final Consumer<ClientException> onEnd;
    private final List<Wire.ClientMessage> sentEarly = new ArrayList<>();
    private @Nullable Channel channel;
    private @Nullable Future<?> heartbeat;
    private int quietBeats;
    private int pongsHeard;
    private boolean heard;
    private boolean ended;
    private Consumer<Wire.Ping.Builder> pingNews = ping -> {};

    /** @param receiver gets the server's last message too, just before the end */
    public ClientConnection(
            NetworkContext net, Consumer<Wire.ServerMessage> receiver, Consumer<ClientException> onEnd) {
        this.net = net;
        this.receiver = receiver;
        this.onEnd = onEnd;
    }

    public static ClientException loggedOut() {
        return new ClientException(Trouble.LOGGED_OUT, "You logged out.");
    }

    /** What is sent before the connection stands follows the hello. */
    public void open(Wire.Hello.Builder hello) {
        var unused = net.dialer()
                .dial(hello.getService(), net.simulator().newHandler())
                .whenComplete((connected, failure) -> {
                    if (connected == null) {
                        fail(failure);
                    } else if (ended) {
                        var unusedClose = connected.close();
                    } else {
                        greet(connected, hello.setVersion(Protocol.VERSION));
                    }
                });
    }

    private void greet(Channel connected, Wire.Hello.Builder hello) {
        channel = connected;
        connected
                .pipeline()
                .addLast(new MessageDecoder(Wire.ServerMessage.parser(), Protocol.MAX_SERVER_MESSAGE_BYTES), this);
        long period = Protocol.PING_PERIOD.toNanos();
        heartbeat = net.loop().scheduleWithFixedDelay(this::beat, period, period, TimeUnit.NANOSECONDS);
        send(Wire.ClientMessage.newBuilder().setHello(hello));
        sentEarly.forEach(message -> write(connected, message));
        sentEarly.clear();
        if (hello.getService() == Wire.Hello.Service.GATE) {
            ping();
        }
    }

    /** Call only once a message has come. */
    public Channel channel() {
        return Objects.requireNonNull(channel);
    }

    public void send(Wire.ClientMessage.Builder message) {
        if (ended) {
            return;
        }
        if (channel == null) {
            sentEarly.add(message.build());
        } else {
            write(channel, message.build());
        }
    }

    private void write(Channel to, Wire.ClientMessage message) {
        net.out().add(MessageKind.of(message), MessageEncoder.prefixedSize(message.getSerializedSize()));
        var unused = to.pipeline().writeAndFlush(MessageEncoder.encode(to.alloc(), message));
    }

    // Counting beats, not time, forgives a pause of this process, such as a breakpoint.
    private void beat() {
        if (++quietBeats > Protocol.SILENCE_LIMIT.dividedBy(Protocol.PING_PERIOD)) {
            end(new ClientException(
                    Trouble.LINK_LOST,
                    "Nothing has come from %s for %d seconds. Check the network, and that it is a Ninegrid server."
                            .formatted(net.server(), Protocol.SILENCE_LIMIT.toSeconds())));
        } else {
            ping();
        }
    }

    public void setPingDecorator(Consumer<Wire.Ping.Builder> news) {
        pingNews = news;
    }

    public void ping() {
        Wire.Ping.Builder ping = UdpProber.ping(net.loop()).toBuilder().setPongsHeard(pongsHeard);
        pingNews.accept(ping);
        send(Wire.ClientMessage.newBuilder().setPing(ping));
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, Wire.ServerMessage message) {
        if (ended) {
            return;
        }
        quietBeats = 0;
        heard = true;
        pongsHeard += message.hasPong() ? 1 : 0;
        net.in().add(MessageKind.of(message), MessageEncoder.prefixedSize(message.getSerializedSize()));
        receiver.accept(message);
        if (message.hasClosed()) {
            Wire.Closed closed = message.getClosed();
            end(new ClientException(Trouble.of(closed.getCode()), PlayerText.clean(closed.getReason())));
        }
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        endAsLost();
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        fail(cause);
    }

    public void fail(Throwable cause) {
        if (cause instanceof ClientException known) {
            end(known);
        } else if (cause instanceof IOException || cause.getCause() instanceof SSLException) {
            endAsLost();
        } else if (cause instanceof DecoderException || cause instanceof IllegalArgumentException) {
            end(new ClientException("%s sent %s. Check that it is a Ninegrid server of this version."
                    .formatted(net.server(), cause.getMessage())));
        } else {
            LOG.error("The client failed", cause);
            end(new ClientException("The client failed with " + cause + ". Join again."));
        }
    }

    private void endAsLost() {
        end(new ClientException(
                Trouble.LINK_LOST,
                heard
                        ? "The connection to " + net.server()
                                + " was lost. Check the network and the server, and join again."
                        : net.server() + " hung up without a word. Check that it is a Ninegrid server."));
    }

    /** Waits a moment for the server to hang up, so that all sent before is sure to have arrived. */
    public void logOut(Duration roundTrip) {
        if (channel == null) {
            end(loggedOut());
        } else if (!ended) {
            send(Wire.ClientMessage.newBuilder().setLogout(Wire.Logout.getDefaultInstance()));
            var unused = net.after(LOGOUT_PATIENCE.plus(roundTrip.multipliedBy(2)), () -> end(loggedOut()));
        }
    }

    public void end(ClientException reason) {
        if (!ended) {
            close();
            onEnd.accept(reason);
        }
    }

    /** Ends it without telling anyone. */
    public void close() {
        ended = true;
        if (heartbeat != null) {
            heartbeat.cancel(false);
        }
        if (channel != null) {
            var unused = channel.close();
        }
    }

    boolean hasEnded() {
        return ended;
    }
}
