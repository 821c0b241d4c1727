package dev.ninegrid.server.net;

import io.netty.util.concurrent.EventExecutor;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Collects one thread's datagrams, and hands them to their sockets in batches.
 *
 * <p>A frame is a burst that can fill a socket's buffer. Dropping the rest would hit the same players in every frame,
 * so it waits here for a short time.
 */
final class DatagramBatcher implements DatagramSender {
    /** Larger batches save nothing more, and delay their first datagram. */
    static final int BATCH_SIZE = 64;

    /** By then newer datagrams repeat what this one holds. */
    static final Duration MAX_WAIT = Duration.ofMillis(100);

    static final int MAX_WAITING_BYTES = 4 * 1024 * 1024;

    private static final Logger LOG = LoggerFactory.getLogger(DatagramBatcher.class);
    private static final Duration RETRY_PERIOD = Duration.ofMillis(1);
    private static final Duration WARNING_PERIOD = Duration.ofMinutes(1);

    /** The sockets, by their local address. */
    interface Output {
        /**
         * Sends up to {@link #BATCH_SIZE} of the queue's oldest datagrams, and leaves the queue unchanged.
         *
         * @return how many need not be tried again; 0 if the socket's buffer is full
         * @throws IOException if the first datagram cannot be sent
         */
        int send(InetAddress local, DatagramQueue queue) throws IOException;
    }

    /** A queue, which serves one socket for as long as it has datagrams. */
    private static final class SocketQueue {
        final DatagramQueue datagrams = new DatagramQueue();
        InetAddress local;
        boolean blocked;

        SocketQueue(InetAddress local) {
            this.local = local;
        }
    }

    private final EventExecutor loop;
    private final Output output;
    private final List<SocketQueue> queues = new ArrayList<>();
    private final Runnable flushTask = this::flush;
    private final Runnable retryTask = this::retry;
    private boolean flushIsQueued;
    private boolean retryIsScheduled;
    private long nowNanos;
    private long nextWarningNanos;

    DatagramBatcher(EventExecutor loop, Output output) {
        this.loop = loop;
        this.output = output;
        nextWarningNanos = loop.ticker().nanoTime();
    }

    @Override
    public void send(byte[] datagram, int length, InetSocketAddress to) {
        if (!flushIsQueued) {
            if (loop.isShuttingDown()) {
                return;
            }
            flushIsQueued = true;
            nowNanos = loop.ticker().nanoTime();
            loop.execute(flushTask);
        }
        SocketQueue queue = queueFor(((ReplyAddress) to).local);
        queue.datagrams.add(datagram, length, to, nowNanos);
        if (queue.datagrams.size() % BATCH_SIZE == 0) {
            drain(queue);
        }
    }

    private SocketQueue queueFor(InetAddress local) {
        SocketQueue idle = null;
        for (int index = 0; index < queues.size(); index++) {
            SocketQueue queue = queues.get(index);
            if (queue.local.equals(local)) {
                return queue;
            }
            idle = queue.datagrams.size() == 0 ? queue : idle;
        }
        if (idle == null) {
            idle = new SocketQueue(local);
            queues.add(idle);
        }
        idle.local = local;
        return idle;
    }

    private void flush() {
        flushIsQueued = false;
        for (int index = 0; index < queues.size(); index++) {
            if (!queues.get(index).blocked) {
                drain(queues.get(index));
            }
        }
    }

    private void retry() {
        retryIsScheduled = false;
        queues.forEach(this::drain);
    }

    private void drain(SocketQueue queue) {
        DatagramQueue datagrams = queue.datagrams;
        nowNanos = loop.ticker().nanoTime();
        if (queue.blocked) {
            dropStale(datagrams);
        }
        queue.blocked = false;
        while (datagrams.size() > 0 && !queue.blocked) {
            try {
                int sent = output.send(queue.local, datagrams);
                datagrams.remove(sent);
                queue.blocked = sent == 0;
            } catch (IOException refused) {
                // No route, or a firewall's rule. That concerns one recipient, who will fall back to TCP.
                datagrams.remove(1);
            }
        }
        if (queue.blocked && !retryIsScheduled) {
            retryIsScheduled = true;
            var unused = loop.schedule(retryTask, RETRY_PERIOD.toNanos(), TimeUnit.NANOSECONDS);
        }
    }

    private void dropStale(DatagramQueue datagrams) {
        while (datagrams.size() > 0
                && (nowNanos - datagrams.oldestNanos() > MAX_WAIT.toNanos()
                        || datagrams.bytes().readableBytes() > MAX_WAITING_BYTES)) {
            datagrams.remove(1);
            if (nowNanos - nextWarningNanos >= 0) {
                nextWarningNanos = nowNanos + WARNING_PERIOD.toNanos();
                LOG.warn("Datagrams are being dropped, because the network does not take them as fast as they are sent."
                        + " Give the server more bandwidth, or lower max_players.");
            }
        }
    }

    /** Frees the buffers. Call once the thread has ended. */
    void release() {
        queues.forEach(queue -> queue.datagrams.bytes().release());
    }
}
