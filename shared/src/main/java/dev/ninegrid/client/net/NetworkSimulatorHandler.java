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
    public void channelRead(ChannelHandlerContext link, Object message) {
        if (down.isClear()) {
            link.fireChannelRead(message);
            return;
        }
        ByteBuf bytes = (ByteBuf) message;
        hold(link, bytes.readableBytes());
        carry(down, bytes, segment -> {
            hold(link, -segment.readableBytes());
            link.fireChannelRead(segment);
        });
    }

    private void hold(ChannelHandlerContext link, int bytes) {
        heldBytes += bytes;
        link.channel().config().setAutoRead(heldBytes <= MAX_HELD_BYTES);
    }

    @Override
    public void write(ChannelHandlerContext link, Object message, ChannelPromise promise) {
        if (up.isClear()) {
            var unused = link.write(message, promise);
            return;
        }
        promise.trySuccess();
        carry(up, (ByteBuf) message, segment -> {
            var unused = link.writeAndFlush(segment);
        });
    }

    @Override
    public void flush(ChannelHandlerContext link) {
        if (up.isClear()) {
            link.flush();
        }
    }

    // Copies to the heap, because a connection may close while segments are still scheduled.
    private static void carry(SimulatedLink.TcpStream lane, ByteBuf bytes, Consumer<ByteBuf> deliver) {
        while (bytes.isReadable()) {
            byte[] segment = new byte[Math.min(SEGMENT_BYTES, bytes.readableBytes())];
            bytes.readBytes(segment);
            lane.carrySegment(segment.length, () -> deliver.accept(Unpooled.wrappedBuffer(segment)));
        }
        bytes.release();
    }

    /** Delivers pending bytes before the close, because they may hold the server's reason for closing. */
    @Override
    public void channelInactive(ChannelHandlerContext link) {
        down.deliverSegmentsNow();
        link.fireChannelInactive();
    }
}
