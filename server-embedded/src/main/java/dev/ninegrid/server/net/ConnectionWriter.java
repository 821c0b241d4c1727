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

/** The way out to one client. */
public final class ConnectionWriter {
    /** A client is backed up from when this much waits for its socket until half of it has gone. */
    private static final int BACKED_UP_BYTES = 512 * 1024;

    /** Frames stop at the first mark, but notices and answers do not, and must not pile up without end. */
    private static final int OVERFLOW_BYTES = 4 * 1024 * 1024;

    private static final Duration LINGER = Duration.ofSeconds(1);

    private final Channel channel;
    private final Runnable onOverflow;
    private @Nullable DirectWriter directWriter;
    private byte @Nullable [] held;
    private boolean closed;
    /** False only while the channel is known to have nothing queued. */
    private boolean mayQueue = true;

    ConnectionWriter(Channel channel, Runnable onOverflow) {
        this.onOverflow = onOverflow;
        this.channel = channel;
        channel.config().setWriteBufferWaterMark(new WriteBufferWaterMark(BACKED_UP_BYTES / 2, BACKED_UP_BYTES));
    }

    /** For a client who is written to in every frame, once greeted. Only the channel's thread may use this from now on. */
    public void enableDirectWrites() {
        directWriter = DirectWriter.bypassing(channel);
    }

    public void send(Wire.ServerMessage.Builder message) {
        sendDelimited(MessageEncoder.delimited(message.build()));
    }

    /** Several messages, each with its length before it, in one write. */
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
        hold(bytes);
        flush();
    }

    /** Keeps delimited messages for the next write. Many outboxes may share the array, and none changes it. */
    public void hold(byte[] bytes) {
        if (!closed && bytes.length > 0) {
            held = held == null ? bytes : joined(held, bytes);
        }
    }

    private static byte[] joined(byte[] first, byte[] second) {
        byte[] both = Arrays.copyOf(first, first.length + second.length);
        System.arraycopy(second, 0, both, first.length, second.length);
        return both;
    }

    public void flush() {
        byte[] bytes = held;
        if (bytes == null) {
            return;
        }
        held = null;
        if (directWriter != null && (!mayQueue || backlog() == 0)) {
            mayQueue = !directWriter.write(bytes);
        } else if (channel.isOpen() && channel.bytesBeforeWritable() > OVERFLOW_BYTES) {
            onOverflow.run();
        } else {
            var unused = channel.writeAndFlush(
                    channel.alloc().ioBuffer(bytes.length).writeBytes(bytes), channel.voidPromise());
        }
    }

    public boolean isBackedUp() {
        return mayQueue && !channel.isWritable();
    }

    /** The bytes that wait for the socket. */
    public int backlog() {
        return (int)
                (channel.isWritable()
                        ? BACKED_UP_BYTES + 1 - channel.bytesBeforeUnwritable()
                        : BACKED_UP_BYTES / 2 - 1 + channel.bytesBeforeWritable());
    }

    /** Whether bulk data can go out and still leave room for frames. */
    public boolean hasRoomToSpare() {
        return channel.bytesBeforeUnwritable() > BACKED_UP_BYTES * 3L / 4;
    }

    /** Closing a socket with unread bytes resets it, and the client could lose the reason; so it lingers. */
    void close(Wire.Closed reason) {
        flush();
        closed = true;
        var message = Wire.ServerMessage.newBuilder().setClosed(reason).build();
        var unusedWrite = channel.writeAndFlush(MessageEncoder.encode(channel.alloc(), message))
                .addListener(written -> {
                    var unused = channel instanceof DuplexChannel socket ? socket.shutdownOutput() : channel.close();
                });
        Runnable hangUp = () -> {
            var unused = channel.close();
        };
        var unusedTimer = channel.eventLoop().schedule(hangUp, LINGER.toNanos(), TimeUnit.NANOSECONDS);
    }
}
