package dev.ninegrid.server.net;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.util.concurrent.MockTicker;
import io.netty.util.concurrent.Ticker;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Each datagram holds its recipient's port, so a mix-up between bytes and addresses shows. */
class DatagramBatcherTest {
    private static final InetAddress LOCAL = InetAddress.getLoopbackAddress();
    private static final InetAddress OTHER_LOCAL = new InetSocketAddress("127.0.0.2", 0).getAddress();

    private final MockTicker clock = Ticker.newMockTicker();
    private final EmbeddedChannel thread =
            EmbeddedChannel.builder().ticker(clock).build();
    private final DatagramBatcher batcher = new DatagramBatcher(thread.eventLoop(), this::output);
    private final List<Integer> sent = new ArrayList<>();
    private final List<Integer> batchSizes = new ArrayList<>();
    private int room = Integer.MAX_VALUE;
    private int unreachable = -1;

    private int output(InetAddress local, DatagramQueue queue) throws IOException {
        if (queue.recipient(0).getPort() == unreachable) {
            throw new IOException("Network is unreachable");
        }
        int limit = Math.min(queue.size(), DatagramBatcher.BATCH_SIZE);
        int offset = queue.bytes().readerIndex();
        int count = 0;
        while (count < limit && queue.recipient(count).getPort() != unreachable && (!local.equals(LOCAL) || room > 0)) {
            assertEquals(local, ((ReplyAddress) queue.recipient(count)).local);
            assertEquals(queue.recipient(count).getPort(), queue.bytes().getInt(offset));
            sent.add(queue.recipient(count).getPort());
            room -= local.equals(LOCAL) ? 1 : 0;
            offset += queue.length(count++);
        }
        batchSizes.add(count);
        return count;
    }

    @AfterEach
    void release() {
        batcher.release();
    }

    @Test
    void fullBatchesGoAtOnceAndTheRestAfterTheCurrentTask() {
        sendTo(0, 150);
        assertEquals(List.of(64, 64), batchSizes);

        thread.runPendingTasks();

        assertEquals(List.of(64, 64, 22), batchSizes);
        assertEquals(ports(0, 150), sent);
    }

    @Test
    void burstThatFillsTheSocketReachesEveryoneInOrder() {
        room = 100;
        for (int millis = 0; millis < 30; millis++) {
            if (millis < 10) {
                sendTo(millis * 300, (millis + 1) * 300);
            }
            pass(1);
            room = 110;
        }

        assertEquals(ports(0, 3_000), sent);
    }

    @Test
    void datagramsThatWaitedTooLongAreDropped() {
        room = 0;
        sendTo(0, 10);
        pass(60);
        sendTo(10, 20);
        pass(60);
        room = 100;
        pass(1);

        assertEquals(ports(10, 20), sent);
    }

    @Test
    void waitingBytesAreBounded() {
        room = 0;
        int fitting = DatagramBatcher.MAX_WAITING_BYTES / 1_024;
        for (int port = 0; port < 2 * fitting; port++) {
            send(port, 1_024, LOCAL);
        }
        room = Integer.MAX_VALUE;
        pass(1);

        assertEquals(ports(fitting, 2 * fitting), sent);
    }

    @Test
    void fullSocketDoesNotHoldUpAnother() {
        room = 0;
        send(1, 4, LOCAL);
        send(2, 4, OTHER_LOCAL);
        thread.runPendingTasks();

        assertEquals(List.of(2), sent);
    }

    @Test
    void unreachableRecipientCostsOnlyTheirOwnDatagram() {
        unreachable = 1;
        sendTo(0, 4);
        thread.runPendingTasks();

        assertEquals(List.of(0, 2, 3), sent);
    }

    private void sendTo(int firstPort, int endPort) {
        ports(firstPort, endPort).forEach(port -> send(port, 4 + port % 50, LOCAL));
    }

    private void send(int port, int length, InetAddress local) {
        byte[] datagram = ByteBuffer.allocate(length + 3).putInt(port).array();
        batcher.send(datagram, length, new ReplyAddress(new InetSocketAddress(LOCAL, port), local));
    }

    private void pass(int millis) {
        for (int step = 0; step < millis; step++) {
            clock.advance(1, TimeUnit.MILLISECONDS);
            thread.runPendingTasks();
        }
    }

    private static List<Integer> ports(int first, int end) {
        return IntStream.range(first, end).boxed().toList();
    }
}
