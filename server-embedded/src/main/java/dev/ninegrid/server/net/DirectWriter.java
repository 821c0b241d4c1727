package dev.ninegrid.server.net;

import io.netty.channel.Channel;
import io.netty.channel.ChannelOutboundInvoker;
import io.netty.channel.unix.Socket;
import io.netty.channel.unix.UnixChannel;
import io.netty.handler.ssl.SslHandler;
import io.netty.util.concurrent.FastThreadLocal;
import java.io.IOException;
import java.nio.ByteBuffer;
import javax.net.ssl.SSLEngine;
import org.jspecify.annotations.Nullable;

/**
 * Writes directly to a native socket, bypassing Netty's pipeline. With thousands of clients, a channel's objects have
 * left the CPU cache by its next write, and going through them costs a third as much as the system call.
 */
final class DirectWriter {
    /** The capacity of one TLS record. */
    private static final int MAX_BYTES = 16 * 1024;

    private static final FastThreadLocal<ByteBuffer> SCRATCH = new FastThreadLocal<>() {
        @Override
        protected ByteBuffer initialValue() {
            return ByteBuffer.allocateDirect(2 * MAX_BYTES);
        }
    };

    private final Socket socket;
    private final @Nullable SSLEngine engine;

    private final Channel channel;
    private final ChannelOutboundInvoker afterTls;

    private DirectWriter(Channel channel, Socket socket) {
        this.channel = channel;
        this.socket = socket;
        SslHandler tls = channel.pipeline().get(SslHandler.class);
        engine = tls == null ? null : tls.engine();
        afterTls = tls == null ? channel : channel.pipeline().context(tls);
    }

    /** Call after the TLS handshake, if there is one. Returns null unless the channel uses a native transport. */
    static @Nullable DirectWriter bypassing(Channel channel) {
        return channel instanceof UnixChannel unix && unix.fd() instanceof Socket socket
                ? new DirectWriter(channel, socket)
                : null;
    }

    /** Call on the channel's event loop, while nothing is queued. Returns false if any bytes had to be queued. */
    boolean write(byte[] bytes, int length) {
        // A closed socket's file descriptor may already belong to another client.
        if (length > MAX_BYTES || !socket.isOpen()) {
            enqueue(channel, ByteBuffer.wrap(bytes, 0, length));
            return false;
        }
        ByteBuffer plain = ByteBuffer.wrap(bytes, 0, length);
        ByteBuffer ready = SCRATCH.get().clear();
        try {
            if (engine == null) {
                ready.put(plain);
            } else {
                // The engine consumes no bytes if it is closed, or must first send a record of its own.
                engine.wrap(plain, ready);
            }
            ready.flip();
            ready.position(socket.send(ready, 0, ready.limit()));
        } catch (IOException broken) {
            var unused = channel.close();
            return false;
        }
        boolean whole = !ready.hasRemaining() && !plain.hasRemaining();
        enqueue(afterTls, ready);
        enqueue(channel, plain);
        return whole;
    }

    private void enqueue(ChannelOutboundInvoker target, ByteBuffer bytes) {
        if (bytes.hasRemaining()) {
            var unused = target.writeAndFlush(
                    channel.alloc().ioBuffer(bytes.remaining()).writeBytes(bytes), channel.voidPromise());
        }
    }
}
