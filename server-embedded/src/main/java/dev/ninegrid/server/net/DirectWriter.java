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
 * Writes straight to a native socket. With thousands of clients, none of a channel's objects is in the cache by its next
 * write, and the way through them costs a third as much as the system call.
 */
final class DirectWriter {
    /** As much as one TLS record holds. */
    private static final int MOST_BYTES = 16 * 1024;

    private static final FastThreadLocal<ByteBuffer> SCRATCH = new FastThreadLocal<>() {
        @Override
        protected ByteBuffer initialValue() {
            return ByteBuffer.allocateDirect(2 * MOST_BYTES);
        }
    };

    private final Socket socket;
    private final @Nullable SSLEngine engine;

    private final Channel channel;
    private final ChannelOutboundInvoker pastTls;

    private DirectWriter(Channel channel, Socket socket) {
        this.channel = channel;
        this.socket = socket;
        SslHandler tls = channel.pipeline().get(SslHandler.class);
        engine = tls == null ? null : tls.engine();
        pastTls = tls == null ? channel : channel.pipeline().context(tls);
    }

    /** Call after any handshake. Null unless the channel is a native one. */
    static @Nullable DirectWriter bypassing(Channel channel) {
        return channel instanceof UnixChannel unix && unix.fd() instanceof Socket socket
                ? new DirectWriter(channel, socket)
                : null;
    }

    /**
     * Call on the channel's thread, while it has nothing queued. False if it has had to queue any of the bytes.
     */
    boolean write(byte[] bytes) {
        // A closed socket's number may be another client's by now.
        if (bytes.length > MOST_BYTES || !socket.isOpen()) {
            enqueue(channel, ByteBuffer.wrap(bytes));
            return false;
        }
        ByteBuffer plain = ByteBuffer.wrap(bytes);
        ByteBuffer ready = SCRATCH.get().clear();
        try {
            if (engine == null) {
                ready.put(plain);
            } else {
                // It takes none of the bytes if it has a record of its own to send first, or is closed.
                engine.wrap(plain, ready);
            }
            ready.flip();
            ready.position(socket.send(ready, 0, ready.limit()));
        } catch (IOException broken) {
            var unused = channel.close();
            return false;
        }
        boolean whole = !ready.hasRemaining() && !plain.hasRemaining();
        enqueue(pastTls, ready);
        enqueue(channel, plain);
        return whole;
    }

    private void enqueue(ChannelOutboundInvoker way, ByteBuffer bytes) {
        if (bytes.hasRemaining()) {
            var unused = way.writeAndFlush(
                    channel.alloc().ioBuffer(bytes.remaining()).writeBytes(bytes), channel.voidPromise());
        }
    }
}
