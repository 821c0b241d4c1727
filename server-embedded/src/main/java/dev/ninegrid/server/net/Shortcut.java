package dev.ninegrid.server.net;
import io.netty.channel.unix.Socket;
import io.netty.util.concurrent.FastThreadLocal;
import org.jspecify.annotations.Nullable;
import java.nio.ByteBuffer;
import io.netty.channel.Channel;
import java.io.IOException;
import io.netty.channel.unix.UnixChannel;

/**
 * Writes straight to a socket. With thousands of clients, none of a channel's objects is in the cache by its next write,
 * and the way through them costs a third as much as the system call.
 */
final class Shortcut {
    private static final int MOST_BYTES = 16 * 1024;
    private static final FastThreadLocal<ByteBuffer> SCRATCH = new FastThreadLocal<>() {
        @Override
        protected ByteBuffer initialValue() {
            return ByteBuffer.allocateDirect(MOST_BYTES);
        }
    };

    private Shortcut() {}

    /** Null unless the channel is a native one. */
    static @Nullable Socket socketOf(Channel channel) {
        return channel instanceof UnixChannel unix && unix.fd() instanceof Socket socket ? socket : null;
    }

    /** Call on the channel's thread, while it has nothing queued. Returns how many bytes the socket took. */
    static int write(Socket socket, byte[] bytes) {
        // A closed socket's number may be another client's by now.
        if (bytes.length > MOST_BYTES || !socket.isOpen()) {
            return 0;
        }
        try {
            return socket.send(SCRATCH.get().put(0, bytes), 0, bytes.length);
        } catch (IOException broken) {
            // The channel's own write fails too, and closes it.
            return 0;
        }
    }
}
