package dev.ninegrid.protocol.reliable;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.protobuf.ByteString;
import dev.ninegrid.protocol.net.MessageEncoder;
import dev.ninegrid.protocol.wire.Wire;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReliableStreamTest {
    private final SplittableRandom contents = new SplittableRandom(1);
    private final List<Datagram> datagrams = new ArrayList<>();
    private final Queue<byte[]> tcp = new ArrayDeque<>();
    private final List<ByteString> written = new ArrayList<>();
    private final List<ByteString> delivered = new ArrayList<>();
    private final List<Integer> recovered = new ArrayList<>();
    private final ReliableReceiver receiver = new ReliableReceiver((bytes, from, length, repeat) -> {
        if (repeat) {
            recovered.add(delivered.size());
        }
        delivered.add(ByteString.copyFrom(bytes, from, length));
    });
    private final ReliableSender sender = new ReliableSender(new ReliableSender.Carrier() {
        private final byte[] buffer = new byte[SegmentFormat.MAX_BYTES];
        private int counter;

        @Override
        public byte[] datagramBuffer() {
            return buffer;
        }

        @Override
        public void sendDatagram(int length) {
            datagrams.add(new Datagram(++counter, ByteString.copyFrom(buffer, 0, length)));
        }

        @Override
        public void holdForTcp(byte[] messages, int from, int length) {
            tcp.add(Arrays.copyOfRange(messages, from, from + length));
        }

        @Override
        public void flushTcp() {}
    });

    private record Datagram(int counter, ByteString bytes) {}

    ReliableStreamTest() {
        sender.useUdp(true);
        send(0);
        deliverAll();
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4, 5, 6})
    void messagesArriveOnceAndInOrderWhateverTheLinkDoes(long seed) {
        var random = new SplittableRandom(seed);
        for (int step = 0; step < 4_000; step++) {
            send(random.nextInt(200) == 0 ? random.nextInt(24_000) : random.nextInt(200));
            if (random.nextInt(100) == 0) {
                sender.useUdp(random.nextInt(4) > 0);
            }
            while (datagrams.size() > random.nextInt(6)) {
                int index = random.nextInt(datagrams.size());
                Datagram next = random.nextInt(10) == 0 ? datagrams.get(index) : datagrams.remove(index);
                if (random.nextInt(10) >= seed) {
                    deliver(next);
                }
            }
            while (!tcp.isEmpty() && random.nextInt(3) > 0) {
                deliverTcp();
            }
            if (receiver.shouldAck() || random.nextInt(25) == 0) {
                sender.acknowledge(receiver.ackWithGap(), true);
            }
        }
        sender.useUdp(false);
        deliverAll();

        assertEquals(written, delivered);
        assertTrue(recovered.size() > 100);
    }

    @Test
    void offsetsSurviveTheWrapOfTheirThreeBytes() {
        for (int index = 0; index < 1_100; index++) {
            send(16_000);
            deliverAll();
            sender.acknowledge(receiver.ack(), true);
            assertEquals(written, delivered);
            written.clear();
            delivered.clear();
        }
        assertTrue(receiver.received() > 1 << 24);
    }

    @Test
    void cleanLinkGetsNoRepeatsAndOwesNoAcks() {
        for (int frame = 0; frame < 100; frame++) {
            send(0);
            assertEquals(7, datagrams.get(0).bytes().size());
            deliverAll();
            assertFalse(receiver.shouldAck());
        }
    }

    @Test
    void firstLossIsRepairedOnRequestAndLaterOnesByRepeats() {
        send(10);
        datagrams.clear();
        send(10);
        deliverAll();
        assertEquals(1, delivered.size());
        assertTrue(receiver.shouldAck());
        sender.acknowledge(receiver.ackWithGap(), true);
        deliverAll();

        for (int lost = 0; lost < 3; lost++) {
            send(10);
            datagrams.clear();
        }
        send(10);
        deliverAll();

        assertEquals(written, delivered);
        assertEquals(List.of(1, 3, 4, 5), recovered);
    }

    @Test
    void repeatsCoverTheLongestBurstAndEndWhenTheLinkIsCleanAgain() {
        receiver.countDatagram(9);
        assertTrue(receiver.ack().getRepeats() > 7);

        for (int counter = 10; counter < 20 + RedundancyEstimator.DATAGRAMS_REMEMBERED; counter++) {
            receiver.countDatagram(counter);
        }
        assertTrue(receiver.shouldAck());
        assertEquals(0, receiver.ack().getRepeats());
    }

    @Test
    void clientThatAcknowledgesNothingIsMovedToTcpUntilItDoes() {
        for (int frame = 0; frame < 2 * ReliableSender.MAX_FLUSHES_WITHOUT_ACK; frame++) {
            send(10);
        }
        assertTrue(datagrams.size() <= ReliableSender.MAX_FLUSHES_WITHOUT_ACK);
        datagrams.clear();
        deliverAll();
        assertEquals(written, delivered);

        sender.acknowledge(receiver.ack(), true);
        send(10);
        assertEquals(1, datagrams.size());
    }

    @Test
    void noMoreThanTheWindowIsEverOutstanding() {
        for (int frame = 0; frame < 20; frame++) {
            send(10_000);
        }
        assertTrue(bytesInDatagrams() <= SegmentFormat.WINDOW_BYTES);
        assertFalse(sender.isStreaming());
    }

    @Test
    void falseAcksCannotMakeTheGateSendMuchMoreThanTheStream() {
        send(15_000);
        datagrams.clear();
        for (long received : new long[] {-1, Long.MAX_VALUE, Long.MIN_VALUE, 20_000}) {
            sender.acknowledge(
                    Wire.Ack.newBuilder().setReceived(received).setMissing(-1).build(), true);
        }
        assertEquals(List.of(), datagrams);

        for (int request = 0; request < 100; request++) {
            sender.acknowledge(
                    Wire.Ack.newBuilder().setMissing(-1).setRepeats(-1).build(), true);
        }
        assertTrue(bytesInDatagrams() < ReliableSender.MAX_RESENT_BYTES + 110 * ReliableSender.MIN_RESENT_BYTES);
    }

    @Test
    void streamThatCannotBeRightIsRefused() {
        Wire.Segment.Builder segment = Wire.Segment.newBuilder().setData(ByteString.copyFrom(new byte[] {-1, -1, 1}));

        assertThrows(
                IllegalArgumentException.class,
                () -> receiver.onTcp(segment.setOffset(receiver.received() + 1).build()));
        assertThrows(
                IllegalArgumentException.class,
                () -> receiver.onTcp(segment.setOffset(receiver.received()).build()));
    }

    private int bytesInDatagrams() {
        return datagrams.stream().mapToInt(datagram -> datagram.bytes().size()).sum();
    }

    private void send(int size) {
        byte[] packed = new byte[size];
        contents.nextBytes(packed);
        var message = Wire.ServerMessage.newBuilder()
                .setPackedFrame(ByteString.copyFrom(packed))
                .build();
        written.add(message.toByteString());
        byte[] bytes = MessageEncoder.delimited(message);
        sender.write(bytes, 0, bytes.length);
        sender.flush();
    }

    private void deliverAll() {
        datagrams.forEach(this::deliver);
        datagrams.clear();
        while (!tcp.isEmpty()) {
            deliverTcp();
        }
    }

    private void deliver(Datagram datagram) {
        int length = datagram.bytes().size();
        byte[] bytes = Arrays.copyOf(datagram.bytes().toByteArray(), SegmentFormat.MAX_BYTES);
        assertTrue(SegmentFormat.isSegment(bytes, length));
        receiver.countDatagram(datagram.counter());
        receiver.onDatagram(bytes, length);
    }

    private void deliverTcp() {
        try {
            var message = Wire.ServerMessage.parseDelimitedFrom(new ByteArrayInputStream(tcp.remove()));
            if (message.hasSegment()) {
                receiver.onTcp(message.getSegment());
            } else {
                delivered.add(message.toByteString());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
