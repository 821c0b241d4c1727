package dev.ninegrid.client.load;

import dev.ninegrid.client.net.UdpSocket;
import dev.ninegrid.protocol.Protocol;
import dev.ninegrid.world.FrameRate;
import io.netty.channel.Channel;
import io.netty.util.concurrent.EventExecutor;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Reads the UDP sockets of one thread's clients once a millisecond. Nothing wakes the thread for a datagram, and while
 * it keeps up each costs one system call, where a Netty channel would make a second to learn that the socket is empty.
 */
final class DatagramPoller {
    private static final Logger LOG = LoggerFactory.getLogger(DatagramPoller.class);

    /** A selector may report only some of the ready sockets, so after this many it is asked again at once. */
    private static final int LARGE_BATCH = 256;

    /**
     * After a longer pause, a socket may hold several datagrams. Reading only one would leave a standing queue, which
     * its client would take for a full link, and so fall back to TCP, at far more cost to both ends.
     */
    private static final long BEHIND_AFTER_NANOS = FrameRate.PERIOD.toNanos() / 2;

    private static final int MAX_READS_WHEN_BEHIND = 64;

    private final EventExecutor loop;
    private final Selector selector;
    private final LongAdder datagrams;
    private final LongAdder bytes;

    /** One byte over the limit, so that an oversized datagram is not cut to a legal length. */
    private final ByteBuffer buffer = ByteBuffer.allocateDirect(Protocol.MAX_DATAGRAM_BYTES + 1);

    private boolean polling;
    private long lastPollNanos;

    /** The counters receive the number and size of the datagrams read. */
    DatagramPoller(EventExecutor loop, LongAdder datagrams, LongAdder bytes) {
        this.loop = loop;
        this.datagrams = datagrams;
        this.bytes = bytes;
        try {
            selector = Selector.open();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        var unused = loop.terminationFuture().addListener(ended -> {
            for (SelectionKey key : selector.keys()) {
                key.channel().close();
            }
            selector.close();
        });
    }

    /** A socket to the address and port that the TCP channel is connected to. It closes with that channel. */
    UdpSocket beside(Channel tcp) {
        return receiver -> {
            try {
                DatagramChannel channel = DatagramChannel.open();
                var unused = tcp.closeFuture().addListener(closed -> channel.close());
                var socket = new PolledSocket(channel, receiver);
                channel.connect(tcp.remoteAddress())
                        .configureBlocking(false)
                        .register(selector, SelectionKey.OP_READ, socket);
                if (!polling) {
                    schedulePoll();
                }
                return socket::send;
            } catch (IOException failure) {
                // The client then finds UDP blocked, reports that, and goes on by TCP.
                LOG.debug("A UDP socket could not be opened", failure);
                return datagram -> {};
            }
        };
    }

    private void schedulePoll() {
        polling = true;
        var unused = loop.schedule(this::poll, 1, TimeUnit.MILLISECONDS);
    }

    private void poll() {
        long now = loop.ticker().nanoTime();
        int reads = now - lastPollNanos > BEHIND_AFTER_NANOS ? MAX_READS_WHEN_BEHIND : 1;
        lastPollNanos = now;
        try {
            // At most about one turn for each socket, so that a flood cannot starve the thread's timers and TCP.
            int budget = selector.keys().size();
            int ready;
            do {
                ready = selector.selectNow(key -> ((PolledSocket) key.attachment()).read(reads));
                budget -= ready;
            } while (ready >= LARGE_BATCH && budget > 0);
        } catch (IOException | RuntimeException fault) {
            LOG.error("Datagrams could not be read", fault);
        }
        polling = false;
        if (!selector.keys().isEmpty()) {
            schedulePoll();
        }
    }

    private final class PolledSocket {
        private final DatagramChannel channel;
        private final Consumer<byte[]> receiver;

        PolledSocket(DatagramChannel channel, Consumer<byte[]> receiver) {
            this.channel = channel;
            this.receiver = receiver;
        }

        void read(int limit) {
            try {
                for (int count = 0; count < limit && channel.read(buffer.clear()) > 0; count++) {
                    int length = buffer.position();
                    byte[] datagram = new byte[length];
                    buffer.get(0, datagram);
                    datagrams.increment();
                    bytes.add(length);
                    receiver.accept(datagram);
                }
            } catch (IOException lost) {
                // On a UDP socket, an error only reports that an earlier datagram was lost.
            }
        }

        void send(byte[] datagram) {
            try {
                channel.write(ByteBuffer.wrap(datagram));
            } catch (IOException lost) {
                // The protocol repairs the loss, as it would on the network.
            }
        }
    }
}
