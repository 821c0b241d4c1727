package dev.ninegrid.server.net;

import io.netty.channel.Channel;
import io.netty.channel.ChannelException;
import io.netty.channel.epoll.EpollDatagramChannel;
import io.netty.channel.socket.nio.NioDatagramChannel;
import io.netty.channel.unix.Socket;
import io.netty.channel.unix.UnixChannel;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.util.concurrent.locks.StampedLock;
import org.jspecify.annotations.Nullable;

/** A UDP socket that one event loop reads through a channel, and on which any thread may send directly. */
final class SharedUdpSocket {
    private final Channel channel;

    /** Null with the epoll transport. */
    private final @Nullable DatagramChannel nio;

    /** Keeps the file descriptor from being closed, and given to a new connection, in the middle of a send. */
    private final StampedLock closing = new StampedLock();

    private SharedUdpSocket(Channel channel, @Nullable DatagramChannel nio) {
        this.channel = channel;
        this.nio = nio;
    }

    static SharedUdpSocket epoll() {
        return new SharedUdpSocket(new EpollDatagramChannel(), null);
    }

    static SharedUdpSocket nio() {
        try {
            DatagramChannel nio = DatagramChannel.open();
            return new SharedUdpSocket(new NioDatagramChannel(nio), nio);
        } catch (IOException e) {
            throw new ChannelException("Cannot open a UDP socket.", e);
        }
    }

    Channel channel() {
        return channel;
    }

    /**
     * Sends as {@link DatagramBatcher.Output} says.
     *
     * @param sendmmsg the calling thread's, or null to send one datagram
     */
    int send(DatagramQueue queue, @Nullable Sendmmsg sendmmsg) throws IOException {
        long stamp = closing.readLock();
        try {
            if (!channel.isActive()) {
                return queue.size();
            }
            if (nio != null) {
                return nio.send(first(queue), queue.recipient(0)) > 0 ? 1 : 0;
            }
            var socket = (Socket) ((UnixChannel) channel).fd();
            if (sendmmsg != null) {
                return sendmmsg.send(socket, queue, Math.min(queue.size(), DatagramBatcher.BATCH_SIZE));
            }
            ByteBuffer bytes = first(queue);
            InetSocketAddress to = queue.recipient(0);
            return socket.sendTo(bytes, bytes.position(), bytes.limit(), to.getAddress(), to.getPort()) > 0 ? 1 : 0;
        } finally {
            closing.unlockRead(stamp);
        }
    }

    private static ByteBuffer first(DatagramQueue queue) {
        return queue.bytes().internalNioBuffer(queue.bytes().readerIndex(), queue.length(0));
    }

    /** Call on the channel's event loop. */
    void close() {
        long stamp = closing.writeLock();
        try {
            var unused = channel.close();
        } finally {
            closing.unlockWrite(stamp);
        }
    }
}
