package dev.ninegrid.server.net;

import dev.ninegrid.protocol.MessageEncoder;
import dev.ninegrid.protocol.wire.Wire;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.WriteBufferWaterMark;
import io.netty.channel.socket.DuplexChannel;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** The way out to one client. */
public final class Outbox {
    /** A client is backed up from when this much waits for its socket until half of it has gone. */
    private static final int BACKED_UP_BYTES = 512 * 1024;

    /** Frames stop at the first mark, but notices and answers do not, and must not pile up without end. */
    private static final int OVERFLOW_BYTES = 4 * 1024 * 1024;

    private static final Duration LINGER = Duration.ofSeconds(1);

    private final Channel channel;
    private final Runnable onOverflow;
    private boolean closed;
    private boolean holding;

    Outbox(Channel channel, Runnable onOverflow) {
        this.onOverflow = onOverflow;
        this.channel = channel;
        channel.config().setWriteBufferWaterMark(new WriteBufferWaterMark(BACKED_UP_BYTES / 2, BACKED_UP_BYTES));
    }

    public void send(Wire.ServerMessage.Builder message) {
        send(MessageEncoder.encode(channel.alloc(), message.build()));
    }

    /** Several messages, each with its length before it, in one write. */
    public void sendAll(List<byte[]> messages) {
        ByteBuf bytes = channel.alloc()
                .ioBuffer(messages.stream().mapToInt(message -> message.length).sum());
        messages.forEach(bytes::writeBytes);
        send(bytes);
    }

    public void send(byte[] message) {
        send(MessageEncoder.prefixed(channel.alloc(), message));
    }

    /** Takes over the buffer. */
    public void send(ByteBuf bytes) {
        hold(bytes);
        flush();
    }

    /** Takes over the buffer, and keeps it for the next write. */
    public void hold(ByteBuf bytes) {
        if (closed || !bytes.isReadable()) {
            bytes.release();
        } else if (channel.bytesBeforeWritable() > OVERFLOW_BYTES) {
            bytes.release();
            onOverflow.run();
        } else {
            holding = true;
            var unused = channel.write(bytes, channel.voidPromise());
        }
    }

    public void flush() {
        if (holding) {
            holding = false;
            channel.flush();
        }
    }

    public boolean isBackedUp() {
        return !channel.isWritable();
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
