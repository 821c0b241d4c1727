package dev.ninegrid.protocol.net;

import dev.ninegrid.protocol.Protocol;
import dev.ninegrid.protocol.wire.Wire;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.util.concurrent.EventExecutor;
import io.netty.util.concurrent.Future;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The connecting side of a connection to a Ninegrid service: framing, the hello, the heartbeat and the silence
 * time-out. Clients use it to reach a server, and game servers to reach a shared chat service. A subclass handles the
 * messages, and puts each way of failing into words for its own users.
 */
public abstract class OutboundConnection extends SimpleChannelInboundHandler<Wire.ServerMessage> {
    private final EventExecutor loop;
    private final int maxMessageBytes;
    private final List<Wire.ClientMessage> queuedBeforeStart = new ArrayList<>();
    private @Nullable Channel channel;
    private @Nullable Future<?> heartbeat;
    private int silentBeats;
    private boolean closed;

    protected OutboundConnection(EventExecutor loop, int maxMessageBytes) {
        this.loop = loop;
        this.maxMessageBytes = maxMessageBytes;
    }

    /** Takes over a connected channel, and sends the hello followed by any queued messages. */
    protected final void start(Channel connected, Wire.Hello.Builder hello) {
        channel = connected;
        connected.pipeline().addLast(new MessageDecoder(Wire.ServerMessage.parser(), maxMessageBytes), this);
        long period = Protocol.PING_PERIOD.toNanos();
        heartbeat = loop.scheduleWithFixedDelay(this::beat, period, period, TimeUnit.NANOSECONDS);
        send(Wire.ClientMessage.newBuilder().setHello(hello.setVersion(Protocol.VERSION)));
        queuedBeforeStart.forEach(message -> write(connected, message));
        queuedBeforeStart.clear();
    }

    /** A message is queued before the start, and dropped after the close. */
    public final void send(Wire.ClientMessage.Builder message) {
        if (closed) {
            return;
        }
        if (channel == null) {
            queuedBeforeStart.add(message.build());
        } else {
            write(channel, message.build());
        }
    }

    protected void write(Channel to, Wire.ClientMessage message) {
        var unused = to.writeAndFlush(MessageEncoder.encode(to.alloc(), message));
    }

    // The time-out counts beats and not elapsed time, so that a pause of this process, such as a breakpoint, is
    // harmless.
    private void beat() {
        if (silentBeats == 0 && skipsBeat()) {
            return;
        }
        if (++silentBeats > Protocol.SILENCE_LIMIT.dividedBy(Protocol.PING_PERIOD)) {
            onSilence();
        } else {
            ping();
        }
    }

    /** Asked at each beat, if the last ping was answered. A beat may be left out while other traffic does its job. */
    protected boolean skipsBeat() {
        return false;
    }

    public void ping() {
        send(Wire.ClientMessage.newBuilder().setPing(Wire.Ping.getDefaultInstance()));
    }

    @Override
    protected final void channelRead0(ChannelHandlerContext context, Wire.ServerMessage message) throws IOException {
        if (!closed) {
            silentBeats = 0;
            onMessage(message);
        }
    }

    @Override
    public final void channelInactive(ChannelHandlerContext context) {
        onDisconnect();
    }

    @Override
    public final void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        fail(cause);
    }

    /** Anything that it throws goes to {@link #fail}. */
    protected abstract void onMessage(Wire.ServerMessage message) throws IOException;

    /** No message has arrived for {@link Protocol#SILENCE_LIMIT}. */
    protected abstract void onSilence();

    /** The socket has closed. This is also called after {@link #close}. */
    protected abstract void onDisconnect();

    /** Ends the connection because of an error. */
    public abstract void fail(Throwable cause);

    /** Closes the socket and stops the heartbeat. */
    public final void close() {
        closed = true;
        if (heartbeat != null) {
            heartbeat.cancel(false);
        }
        if (channel != null) {
            var unused = channel.close();
        }
    }

    public final boolean isClosed() {
        return closed;
    }

    protected final boolean isStarted() {
        return channel != null;
    }

    /** Call only after the start. */
    public final Channel channel() {
        return Objects.requireNonNull(channel);
    }
}
