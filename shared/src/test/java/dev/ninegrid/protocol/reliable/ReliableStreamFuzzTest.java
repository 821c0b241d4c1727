package dev.ninegrid.protocol.reliable;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.protobuf.ByteString;
import dev.ninegrid.protocol.wire.Wire;
import java.util.Arrays;
import java.util.Objects;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

/** Seeded nonsense for both ends of the stream, as a peer that holds the key could send. */
class ReliableStreamFuzzTest {
    private static final int ROUNDS = Integer.getInteger("ninegrid.fuzzRounds", 400);
    private static final int STEPS = 300;
    private static final long[] EXTREMES = {
        0, -1, Integer.MAX_VALUE, Integer.MIN_VALUE, 1L << 32, Long.MAX_VALUE, Long.MIN_VALUE
    };

    private final SplittableRandom random = new SplittableRandom(1);
    private long deliveredBytes;

    @Test
    void receiverDeliversOnlyWhatItWasGivenOrRejectsTheStream() {
        int rejected = 0;
        for (int round = 0; round < ROUNDS; round++) {
            try {
                feedReceiver();
            } catch (IllegalArgumentException malformed) {
                rejected++;
            }
        }

        assertTrue(rejected > 0 && rejected < ROUNDS, rejected + " streams were rejected");
        assertTrue(deliveredBytes > 100L * ROUNDS, "Too few segments got as far as the parser");
    }

    private void feedReceiver() {
        long deliveredBefore = deliveredBytes;
        var receiver = new ReliableReceiver((bytes, from, length, recovered) -> {
            Objects.checkFromIndexSize(from, length, bytes.length);
            deliveredBytes += length;
        });
        // Half of the rounds have only valid length prefixes, and so last.
        int mask = random.nextBoolean() ? 0x7F : 0xFF;
        long given = 0;
        for (int step = 0; step < STEPS; step++) {
            byte[] data = new byte[random.nextInt(random.nextBoolean() ? 12 : SegmentFormat.MAX_BYTES)];
            random.nextBytes(data);
            for (int index = 0; index < data.length; index++) {
                data[index] &= (byte) mask;
            }
            given += data.length;
            long offset = near(receiver.received());
            if (mask == 0xFF && random.nextInt(20) == 0) {
                receiver.onTcp(Wire.Segment.newBuilder()
                        .setOffset(offset)
                        .setData(ByteString.copyFrom(data))
                        .build());
            } else {
                byte[] header = new byte[SegmentFormat.HEADER_BYTES_WITH_REPEATS];
                int length =
                        SegmentFormat.writeHeader(header, offset, random.nextBoolean() ? 0 : (int) near(0) & 0xFFFF);
                System.arraycopy(header, 0, data, 0, Math.min(length, data.length));
                receiver.countDatagram((int) near(step));
                if (SegmentFormat.isSegment(data, data.length)) {
                    receiver.onDatagram(data, data.length);
                }
            }
            Wire.Ack ack = receiver.shouldAck() ? receiver.ackWithGap() : receiver.ackAfterSilence();
            assertTrue(ack.getMissing() >= 0 && ack.getMissing() <= SegmentFormat.WINDOW_BYTES, ack::toString);
            assertTrue(ack.getRepeats() >= 0 && ack.getRepeats() <= SegmentFormat.MAX_REPEATS, ack::toString);
            assertTrue(deliveredBytes - deliveredBefore <= receiver.received() && receiver.received() <= given);
        }
    }

    @Test
    void falseAcksNeitherCorruptSegmentsNorGetMuchInReturn() {
        for (int round = 0; round < ROUNDS / 4; round++) {
            var carrier = new CheckingCarrier();
            var sender = new ReliableSender(carrier);
            sender.useUdp(true);
            long written = 0;
            long resent = 0;
            for (int step = 0; step < STEPS; step++) {
                byte[] message = new byte[1 + random.nextInt(random.nextInt(50) == 0 ? 20_000 : 100)];
                Arrays.fill(message, CheckingCarrier.FILLER);
                sender.write(message, 0, message.length);
                written += message.length;
                if (random.nextInt(4) > 0) {
                    sender.flush();
                }
                if (random.nextInt(100) == 0) {
                    sender.useUdp(random.nextInt(4) > 0);
                }
                long before = carrier.payloadBytes;
                sender.acknowledge(
                        Wire.Ack.newBuilder()
                                .setReceived(near(carrier.lastOffset))
                                .setMissing((int) near(0))
                                .setRepeats((int) near(0))
                                .build(),
                        random.nextBoolean());
                resent += carrier.payloadBytes - before;
            }

            assertTrue(carrier.payloadBytes > 0);
            assertTrue(resent
                    <= written + ReliableSender.MAX_RESENT_BYTES + (long) STEPS * ReliableSender.MIN_RESENT_BYTES);
        }
    }

    /** Mostly close to the value that a sound peer would send, since most others are dismissed at once. */
    private long near(long value) {
        return switch (random.nextInt(8)) {
            case 0 -> EXTREMES[random.nextInt(EXTREMES.length)];
            case 1 -> random.nextLong();
            case 2 -> value + random.nextInt(-70_000, 70_000);
            case 3, 4 -> value + random.nextInt(-300, 300);
            default -> value;
        };
    }

    /** Checks that datagrams hold only written bytes, and none from outside the sender's buffer. */
    private static final class CheckingCarrier implements ReliableSender.Carrier {
        static final byte FILLER = 0x55;

        private final byte[] buffer = new byte[SegmentFormat.MAX_BYTES];
        long payloadBytes;
        long lastOffset;

        @Override
        public byte[] datagramBuffer() {
            return buffer;
        }

        @Override
        public void sendDatagram(int length) {
            int header = SegmentFormat.headerBytes(buffer);
            assertTrue(SegmentFormat.repeatedBytes(buffer) <= length - header);
            for (int index = header; index < length; index++) {
                assertEquals(FILLER, buffer[index]);
            }
            payloadBytes += length - header;
            lastOffset = SegmentFormat.offset(buffer, lastOffset);
        }

        @Override
        public void holdForTcp(byte[] messages, int from, int length) {}

        @Override
        public void flushTcp() {}
    }
}
