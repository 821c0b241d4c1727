package dev.ninegrid.server.net;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.net.InetSocketAddress;
import java.util.Arrays;

/** The datagrams that wait for one socket, oldest first, in one direct buffer. It allocates only to grow. */
final class DatagramQueue {
    private static final int INITIAL_DATAGRAMS = 128;

    private final ByteBuf bytes = Unpooled.directBuffer();
    private InetSocketAddress[] recipients = new InetSocketAddress[INITIAL_DATAGRAMS];
    private int[] lengths = new int[INITIAL_DATAGRAMS];
    private long[] queuedNanos = new long[INITIAL_DATAGRAMS];
    private int head;
    private int tail;

    void add(byte[] datagram, int length, InetSocketAddress to, long nowNanos) {
        if (tail == lengths.length) {
            makeRoom();
        }
        recipients[tail] = to;
        lengths[tail] = length;
        queuedNanos[tail++] = nowNanos;
        bytes.writeBytes(datagram, 0, length);
    }

    private void makeRoom() {
        int capacity = Math.max(INITIAL_DATAGRAMS, 2 * size());
        recipients = Arrays.copyOfRange(recipients, head, head + capacity);
        lengths = Arrays.copyOfRange(lengths, head, head + capacity);
        queuedNanos = Arrays.copyOfRange(queuedNanos, head, head + capacity);
        tail -= head;
        head = 0;
        bytes.discardReadBytes();
    }

    /** Removes the oldest datagrams. */
    void remove(int count) {
        for (int removed = 0; removed < count; removed++) {
            bytes.skipBytes(lengths[head++]);
        }
        if (head == tail) {
            head = 0;
            tail = 0;
            bytes.clear();
        }
    }

    int size() {
        return tail - head;
    }

    /** The datagrams lie one after another from its reader index. */
    ByteBuf bytes() {
        return bytes;
    }

    int length(int index) {
        return lengths[head + index];
    }

    InetSocketAddress recipient(int index) {
        return recipients[head + index];
    }

    long oldestNanos() {
        return queuedNanos[head];
    }
}
