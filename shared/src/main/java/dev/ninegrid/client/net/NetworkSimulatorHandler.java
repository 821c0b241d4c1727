package dev.ninegrid.client.net;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelDuplexHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPromise;
import java.util.function.Consumer;

/** The first handler in a TCP connection's pipeline. It passes the connection's bytes through the network simulator. */
final class NetworkSimulatorHandler extends ChannelDuplexHandler {
    private static final int SEGMENT_BYTES = 1_448;

    /** Past this, reading stops and the rest waits at the server, as it would behind a slow link. */
    private static final int MAX_HELD_BYTES = 256 * 1024;

    private final SimulatedLink.TcpStream up;
    private final SimulatedLink.TcpStream down;
    private int heldBytes;

    NetworkSimulatorHandler(SimulatedLink.TcpStream up, SimulatedLink.TcpStream down) {
        this.up = up;
        this.down = down;
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        if (down.isClear()) {
            context.fireChannelRead(message);
            return;
        }
        ByteBuf bytes = (ByteBuf) message;
        hold(context, bytes.readableBytes());
        carry(down, bytes, segment -> {
            hold(context, -segment.readableBytes());
            context.fireChannelRead(segment);
        });
    }

    private void hold(ChannelHandlerContext context, int bytes) {
        heldBytes += bytes;
        context.channel().config().setAutoRead(heldBytes <= MAX_HELD_BYTES);
    }

    @Override
    public void write(ChannelHandlerContext context, Object message, ChannelPromise promise) {
        if (up.isClear()) {
            var unused = context.write(message, promise);
            return;
        }
        promise.trySuccess();
        carry(up, (ByteBuf) message, segment -> {
            var unused = context.writeAndFlush(segment);
        });
    }

    @Override
    public void flush(ChannelHandlerContext context) {
        if (up.isClear()) {
            context.flush();
        }
    }

    // Copies to the heap, because a connection may close while segments are still scheduled.
    private static void carry(SimulatedLink.TcpStream stream, ByteBuf bytes, Consumer<ByteBuf> deliver) {
        while (bytes.isReadable()) {
            byte[] segment = new byte[Math.min(SEGMENT_BYTES, bytes.readableBytes())];
            bytes.readBytes(segment);
            stream.carrySegment(segment.length, () -> deliver.accept(Unpooled.wrappedBuffer(segment)));
        }
        bytes.release();
    }

    /** Delivers pending bytes before the close, because they may hold the server's reason for closing. */
    @Override
    public void channelInactive(ChannelHandlerContext context) {
        down.deliverSegmentsNow();
        context.fireChannelInactive();
    }
}
