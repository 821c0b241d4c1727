package dev.ninegrid.protocol.reliable;

import dev.ninegrid.protocol.wire.Wire;
import java.util.Arrays;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * Puts a {@link ReliableSender}'s stream together from segments that come in any order, and hands on its messages. It
 * allocates nothing unless there is a gap. A malformed stream throws {@link IllegalArgumentException}.
 */
public final class ReliableReceiver {
    static final int MAX_EARLY_SEGMENTS = 256;

    private static final int ACK_AFTER_BYTES = SegmentFormat.WINDOW_BYTES / 4;

    /** A gap is reported with this many datagrams in a row, in case a report is lost, and then only now and then. */
    private static final int PROMPT_REPORTS = 2;

    private static final int DATAGRAMS_BETWEEN_REPORTS = 6;
    private static final int DATAGRAMS_FOR_CLEAN = 50;
    private static final int DATAGRAMS_FOR_RECENT = 25;

    private final Listener listener;
    private final RedundancyEstimator redundancy = new RedundancyEstimator();

    /** The segments that lie beyond a gap, by offset. */
    private final NavigableMap<Long, EarlySegment> early = new TreeMap<>();

    /** The first {@link #partialLength} bytes are the start of a message. */
    private byte[] partial = new byte[256];

    private int partialLength;
    private long received;
    private long acknowledged;
    private int repeatsAsked;
    private int datagramsWithGap;
    private boolean slowToRepair;
    private boolean congested;

    @SuppressWarnings("ArrayRecordComponent") // Segments are never compared.
    private record EarlySegment(byte[] data, int repeatedBytes) {}

    /** Receives the stream's messages, in order. */
    @FunctionalInterface
    public interface Listener {
        /**
         * Handles the next message.
         *
         * @param bytes holds one {@code ServerMessage}, only for the duration of the call
         * @param recovered whether the message came as a repeat, because its own datagram was lost or late
         */
        void onMessage(byte[] bytes, int from, int length, boolean recovered);
    }

    public ReliableReceiver(Listener listener) {
        this.listener = listener;
    }

    /** Call with the counter of every authentic datagram, whatever it holds. */
    public void countDatagram(int counter) {
        redundancy.count(counter);
    }

    /** Takes a decrypted datagram for which {@link SegmentFormat#isSegment} holds. */
    public void onDatagram(byte[] datagram, int length) {
        int header = SegmentFormat.headerBytes(datagram);
        if (length <= header) {
            return;
        }
        long offset = SegmentFormat.offset(datagram, received);
        int size = length - header;
        int repeated = SegmentFormat.repeatedBytes(datagram);
        long before = received;
        if (offset <= received) {
            accept(offset, datagram, header, size, repeated);
            acceptEarly();
        } else if (offset + size - received <= SegmentFormat.WINDOW_BYTES && early.size() < MAX_EARLY_SEGMENTS) {
            early.merge(
                    offset,
                    new EarlySegment(Arrays.copyOfRange(datagram, header, length), repeated),
                    (one, other) -> one.data().length >= other.data().length ? one : other);
        }
        datagramsWithGap = early.isEmpty() ? 0 : received > before ? 1 : datagramsWithGap + 1;
    }

    public void onTcp(Wire.Segment segment) {
        if (segment.getOffset() < 0 || segment.getOffset() > received) {
            throw new IllegalArgumentException("a segment that skips a part of the stream");
        }
        byte[] data = segment.getData().toByteArray();
        accept(segment.getOffset(), data, 0, data.length, 0);
        acceptEarly();
    }

    private void acceptEarly() {
        while (!early.isEmpty() && early.firstKey() <= received) {
            Map.Entry<Long, EarlySegment> first = early.pollFirstEntry();
            EarlySegment segment = first.getValue();
            accept(first.getKey(), segment.data(), 0, segment.data().length, segment.repeatedBytes());
        }
    }

    private void accept(long offset, byte[] bytes, int from, int size, int repeatedBytes) {
        if (offset + size <= received) {
            return;
        }
        int known = (int) (received - offset);
        int end = partialLength + size - known;
        int endOfRepeats = partialLength + repeatedBytes - known;
        if (end > partial.length) {
            partial = Arrays.copyOf(partial, 2 * end);
        }
        System.arraycopy(bytes, from + known, partial, partialLength, size - known);
        received = offset + size;
        int consumed = deliver(end, endOfRepeats);
        partialLength = end - consumed;
        System.arraycopy(partial, consumed, partial, 0, partialLength);
    }

    /** Hands on the whole messages at the start of {@link #partial}, and returns their length. */
    private int deliver(int end, int endOfRepeats) {
        int start = 0;
        while (start < end) {
            int body = start + 1;
            int size = partial[start];
            if (size < 0) {
                if (body == end) {
                    break;
                }
                // A message in the stream is short enough for a length of two bytes.
                if (partial[body] < 0) {
                    throw new IllegalArgumentException("a message that is too long for the stream");
                }
                size = (size & 0x7F) | partial[body++] << 7;
            }
            if (body + size > end) {
                break;
            }
            start = body + size;
            if (size > 0) {
                listener.onMessage(partial, body, size, start <= endOfRepeats);
            }
        }
        return start;
    }

    /** Whether the gate should get an ack now. Ask after each datagram. Otherwise acks ride on other messages. */
    public boolean shouldAck() {
        boolean reportGap = hasGap()
                && (datagramsWithGap % DATAGRAMS_BETWEEN_REPORTS == 1
                        || (!congested && datagramsWithGap <= PROMPT_REPORTS));
        return reportGap || repeats() != repeatsAsked || received - acknowledged >= ACK_AFTER_BYTES;
    }

    /** An ack to send at once, which asks for the bytes of the first gap. */
    public Wire.Ack ackWithGap() {
        return ack(hasGap() ? (int) (early.firstKey() - received) : 0);
    }

    /** An ack that asks for all that is outstanding, since no later datagram has come to show what was lost. */
    public Wire.Ack ackAfterSilence() {
        return hasGap() ? ackWithGap() : ack(SegmentFormat.WINDOW_BYTES);
    }

    /** An ack to ride on another message. */
    public Wire.Ack ack() {
        return ack(0);
    }

    private Wire.Ack ack(int missing) {
        acknowledged = received;
        repeatsAsked = repeats();
        return Wire.Ack.newBuilder()
                .setReceived(received)
                .setMissing(missing)
                .setRepeats(repeatsAsked)
                .build();
    }

    private int repeats() {
        return congested ? 0 : redundancy.repeats(slowToRepair);
    }

    /**
     * Passes on what pings have shown of the link, which decides how many repeats to ask for.
     *
     * @param slowToRepair whether a round trip is so long that the link should get repeats until it has proved clean
     * @param congested whether the link is full, so that repeats would only cause more loss
     */
    public void describeLink(boolean slowToRepair, boolean congested) {
        this.slowToRepair = slowToRepair;
        this.congested = congested;
    }

    /** Call when datagrams have been blocked, so that those lost meanwhile do not count against the link. */
    public void skipOutage() {
        redundancy.skipOutage();
    }

    /** The number of bytes that have come without a gap. It is 0 until the gate starts the stream. */
    public long received() {
        return received;
    }

    public boolean hasGap() {
        return !early.isEmpty();
    }

    /** Whether enough datagrams have come to tell that the link loses none. */
    public boolean isClean() {
        return redundancy.isCleanFor(DATAGRAMS_FOR_CLEAN);
    }

    /** Whether a datagram was lost in about the last second of frames. */
    public boolean lostRecently() {
        return redundancy.lostWithin(DATAGRAMS_FOR_RECENT);
    }
}
