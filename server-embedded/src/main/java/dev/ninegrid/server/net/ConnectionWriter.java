package dev.ninegrid.server.net;

import dev.ninegrid.protocol.net.MessageEncoder;
import dev.ninegrid.protocol.wire.Wire;
import io.netty.channel.Channel;
import io.netty.channel.WriteBufferWaterMark;
import io.netty.channel.socket.DuplexChannel;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Writes to one client, and tracks whether that client keeps up. */
public final class ConnectionWriter {
    /** A client counts as backed up once this many bytes are queued for it, until half of them have been sent. */
    private static final int BACKED_UP_BYTES = 512 * 1024;

    /** Frames pause while a client is backed up, but notices and answers do not, so this is the hard limit. */
    private static final int OVERFLOW_BYTES = 4 * 1024 * 1024;

    /** A larger buffer is not kept after a flush, so that a burst does not leave every client with one. */
    private static final int MAX_KEPT_BYTES = 2 * 1024;

    private static final byte[] NOTHING = {};
    private static final Duration LINGER = Duration.ofSeconds(1);

    private final Channel channel;
    private final Runnable onOverflow;
    private @Nullable DirectWriter directWriter;
    private byte[] held = NOTHING;
    private int heldLength;
    private boolean closed;
    /** False only while the channel is known to have nothing queued. */
    private boolean mayQueue = true;

    ConnectionWriter(Channel channel, Runnable onOverflow) {
        this.onOverflow = onOverflow;
        this.channel = channel;
        channel.config().setWriteBufferWaterMark(new WriteBufferWaterMark(BACKED_UP_BYTES / 2, BACKED_UP_BYTES));
    }

    /**
     * Writes directly to the socket from now on, which pays off for a client that gets a write every frame. Call after
     * the handshake. Afterwards only the channel's event loop may use this writer.
     */
    public void enableDirectWrites() {
        directWriter = DirectWriter.bypassing(channel);
    }

    public void send(Wire.ServerMessage.Builder message) {
        sendDelimited(MessageEncoder.delimited(message.build()));
    }

    /** Sends several length-delimited messages in one write. */
    public void sendAll(List<byte[]> messages) {
        ByteBuffer bytes = ByteBuffer.allocate(
                messages.stream().mapToInt(message -> message.length).sum());
        messages.forEach(bytes::put);
        sendDelimited(bytes.array());
    }

    public void send(byte[] message) {
        sendDelimited(MessageEncoder.delimited(message));
    }

    public void sendDelimited(byte[] bytes) {
        if (heldLength > 0) {
            hold(bytes, 0, bytes.length);
            flush();
        } else if (!closed && bytes.length > 0) {
            write(bytes, bytes.length);
        }
    }

    /** Copies length-delimited messages, to send them with the next flush. */
    public void hold(byte[] bytes, int from, int length) {
        if (closed) {
            return;
        }
        if (heldLength + length > held.length) {
            held = Arrays.copyOf(held, Math.max(2 * held.length, heldLength + length));
        }
        System.arraycopy(bytes, from, held, heldLength, length);
        heldLength += length;
    }

    public void flush() {
        byte[] bytes = held;
        int length = heldLength;
        if (length > 0) {
            heldLength = 0;
            if (bytes.length > MAX_KEPT_BYTES) {
                held = NOTHING;
            }
            write(bytes, length);
        }
    }

    private void write(byte[] bytes, int length) {
        if (directWriter != null && (!mayQueue || backlog() == 0)) {
            mayQueue = !directWriter.write(bytes, length);
        } else if (channel.isOpen() && channel.bytesBeforeWritable() > OVERFLOW_BYTES) {
            onOverflow.run();
        } else {
            var unused = channel.writeAndFlush(
                    channel.alloc().ioBuffer(length).writeBytes(bytes, 0, length), channel.voidPromise());
        }
    }

    public boolean isBackedUp() {
        return mayQueue && !channel.isWritable();
    }

    /** The number of bytes queued for the socket. */
    public int backlog() {
        return (int)
                (channel.isWritable()
                        ? BACKED_UP_BYTES + 1 - channel.bytesBeforeUnwritable()
                        : BACKED_UP_BYTES / 2 - 1 + channel.bytesBeforeWritable());
    }

    /** Whether bulk data can be sent and still leave room for frames. */
    public boolean hasRoomToSpare() {
        return channel.bytesBeforeUnwritable() > BACKED_UP_BYTES * 3L / 4;
    }

    /**
     * Sends the reason and closes. Closing a socket that has unread input resets it, and the client could then lose the
     * reason, so only the output is shut down at first.
     */
    void close(Wire.Closed reason) {
        flush();
        closed = true;
        var message = Wire.ServerMessage.newBuilder().setClosed(reason).build();
        var unusedWrite = channel.writeAndFlush(MessageEncoder.encode(channel.alloc(), message))
                .addListener(written -> {
                    var unused = channel instanceof DuplexChannel socket ? socket.shutdownOutput() : channel.close();
                });
        Runnable closeChannel = () -> {
            var unused = channel.close();
        };
        var unusedTimer = channel.eventLoop().schedule(closeChannel, LINGER.toNanos(), TimeUnit.NANOSECONDS);
    }
}
