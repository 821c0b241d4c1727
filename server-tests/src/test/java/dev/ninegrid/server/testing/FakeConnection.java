package dev.ninegrid.server.testing;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.util.concurrent.Ticker;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.function.Consumer;
import java.util.function.LongSupplier;

/** A fake TCP connection: bytes cross it in order, after a delay. */
public final class FakeConnection {
    public final EmbeddedChannel clientEnd;
    public final EmbeddedChannel serverEnd;
    public final FakeUdpPath udp;
    public LongSupplier delayNanos = () -> 0;

    /** If set, nothing is delivered any more, not even the fact that one end has closed. */
    public boolean severed;

    public Consumer<byte[]> onDown = bytes -> {};

    private final Ticker clock;
    private final Queue<InFlight> up = new ArrayDeque<>();
    private final Queue<InFlight> down = new ArrayDeque<>();

    private record InFlight(ByteBuf bytes, long dueNanos) {}

    FakeConnection(Ticker clock, FakeUdpPath udp) {
        this.udp = udp;
        this.clock = clock;
        clientEnd = EmbeddedChannel.builder().ticker(clock).build();
        serverEnd = EmbeddedChannel.builder().ticker(clock).build();
    }

    void pump() {
        carry(clientEnd, up, serverEnd);
        carry(serverEnd, down, clientEnd);
        if (udp != null) {
            udp.pump(severed);
        }
    }

    /** Takes what either end has written, so that a test that ends here leaves no buffer behind. */
    void collect() {
        collect(clientEnd, up);
        collect(serverEnd, down);
    }

    /** What the server sees when a client has stopped reading and the socket's buffers are full. */
    public void setBackedUp(boolean backedUp) {
        serverEnd.unsafe().outboundBuffer().setUserDefinedWritability(1, !backedUp);
    }

    private void collect(EmbeddedChannel from, Queue<InFlight> flying) {
        from.runPendingTasks();
        from.checkException();
        for (ByteBuf bytes = from.readOutbound(); bytes != null; bytes = from.readOutbound()) {
            if (from.equals(serverEnd)) {
                onDown.accept(ByteBufUtil.getBytes(bytes));
            }
            // A plain copy, for a test may end with bytes still on their way.
            flying.add(new InFlight(
                    Unpooled.wrappedBuffer(ByteBufUtil.getBytes(bytes)), clock.nanoTime() + delayNanos.getAsLong()));
            bytes.release();
        }
    }

    private void carry(EmbeddedChannel from, Queue<InFlight> flying, EmbeddedChannel to) {
        collect(from, flying);
        if (severed) {
            flying.clear();
            return;
        }
        while (!flying.isEmpty() && flying.peek().dueNanos() <= clock.nanoTime()) {
            ByteBuf bytes = flying.remove().bytes();
            if (to.isOpen()) {
                to.writeInbound(bytes);
            }
        }
        if (!from.isOpen() && flying.isEmpty() && to.isOpen()) {
            var unused = to.close();
        }
    }
}
