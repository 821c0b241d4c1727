package dev.ninegrid.protocol.reliable;

import com.google.protobuf.ByteString;
import dev.ninegrid.protocol.net.MessageEncoder;
import dev.ninegrid.protocol.wire.Wire;
import java.util.Arrays;

/**
 * Sends one client's ordered messages: as plain TCP messages, or as a byte stream in datagrams.
 *
 * <p>Two rules keep the order across a switch. Before a plain message, all unacknowledged bytes are handed to TCP. After
 * one, the stream goes on with a byte that only TCP carries, so the client cannot get ahead of the plain message.
 *
 * <p>While the stream runs, writing and flushing allocate nothing.
 */
public final class ReliableSender {
    /** About five seconds of frames. Counting instead of timing keeps a pause of this process from looking like loss. */
    static final int MAX_FLUSHES_WITHOUT_ACK = 128;

    static final int MAX_REPEATED_BYTES = 4 * 1024;
    static final int MAX_RESENT_BYTES = 8 * 1024;

    /** What a request gets once the credit is spent, so that a paused zone's last messages can still be repaired. */
    static final int MIN_RESENT_BYTES = 256;

    private static final int INITIAL_BYTES = 256;
    private static final int SHRINK_ABOVE_BYTES = 16 * 1024;
    private static final int STARTS_REMEMBERED = 16;

    /** The length prefix of an empty message. */
    private static final ByteString BARRIER = ByteString.copyFrom(new byte[1]);

    private final Carrier carrier;

    /** The first {@link #length} bytes are those from offset {@link #base} that the client may still lack. */
    private byte[] pending = new byte[INITIAL_BYTES];

    private long base;
    private int length;
    private int unsent;
    private boolean enabled;
    private boolean suspended;
    private boolean streaming;
    private boolean tcpHolds;
    private int repeats;
    private int flushes;
    private int flushesWithoutAck;
    private long acknowledged;
    private int resendCredit = MAX_RESENT_BYTES;

    /** The offset at which each recent flush began. It is kept up only while there are repeats. */
    private final long[] starts = new long[STARTS_REMEMBERED];

    /** The two transports to the client. */
    public interface Carrier {
        /** Scratch space of at least {@link SegmentFormat#MAX_BYTES}, which senders may share. */
        byte[] datagramBuffer();

        /** Sends the start of the scratch space. */
        void sendDatagram(int length);

        /** Copies length-delimited messages, and keeps them until {@link #flushTcp}. */
        void holdForTcp(byte[] messages, int from, int length);

        void flushTcp();
    }

    public ReliableSender(Carrier carrier) {
        this.carrier = carrier;
    }

    /** Chooses the transport. On leaving UDP, all that the client may lack goes out by TCP at once. */
    public void useUdp(boolean wanted) {
        enabled = wanted;
        suspended = false;
        flushesWithoutAck = 0;
        if (!wanted && streaming) {
            handToTcp();
            flush();
        }
    }

    /** Whether the last message went into the stream. */
    public boolean isStreaming() {
        return streaming;
    }

    /** Copies length-delimited messages, and keeps them until the next flush. */
    public void write(byte[] messages, int from, int size) {
        if (size == 0) {
            return;
        }
        suspended |= flushesWithoutAck >= MAX_FLUSHES_WITHOUT_ACK || length + size > SegmentFormat.WINDOW_BYTES;
        if (!enabled || suspended || size > SegmentFormat.MAX_MESSAGE_BYTES) {
            handToTcp();
            holdForTcp(messages, from, size);
            return;
        }
        if (!streaming) {
            streaming = true;
            holdSegment(BARRIER);
        }
        if (length + size > pending.length) {
            pending = Arrays.copyOf(pending, 2 * Integer.highestOneBit(length + size - 1));
        }
        System.arraycopy(messages, from, pending, length, size);
        length += size;
        unsent += size;
    }

    public void flush() {
        if (tcpHolds) {
            tcpHolds = false;
            carrier.flushTcp();
        }
        if (unsent > 0) {
            int fresh = length - unsent;
            int from = repeats == 0 ? fresh : startOfRepeats(fresh);
            resendCredit = Math.min(MAX_RESENT_BYTES, resendCredit + unsent);
            unsent = 0;
            flushesWithoutAck++;
            sendRange(from, fresh, length);
        }
    }

    private int startOfRepeats(int fresh) {
        starts[flushes & (STARTS_REMEMBERED - 1)] = base + fresh;
        long oldest = starts[(flushes++ - repeats) & (STARTS_REMEMBERED - 1)];
        return (int) Math.max(oldest - base, Math.max(0, fresh - MAX_REPEATED_BYTES));
    }

    /** The arguments index {@link #pending}. The bytes before {@code fresh} have been sent before. */
    private void sendRange(int from, int fresh, int to) {
        byte[] datagram = carrier.datagramBuffer();
        for (int next = from; next < to; ) {
            int size = Math.min(to - next, SegmentFormat.MAX_BYTES - SegmentFormat.HEADER_BYTES_WITH_REPEATS);
            int header = SegmentFormat.writeHeader(datagram, base + next, Math.max(0, Math.min(size, fresh - next)));
            System.arraycopy(pending, next, datagram, header, size);
            carrier.sendDatagram(header + size);
            next += size;
        }
    }

    /**
     * Forgets what the client has, and resends what it asks for. Whatever the ack says, repairs stay in proportion to
     * the stream itself, and a false one only deprives its sender.
     *
     * @param byUdp whether the ack came in a datagram, which shows that a suspended stream may go on
     */
    public void acknowledge(Wire.Ack ack, boolean byUdp) {
        long received = ack.getReceived();
        if (received < acknowledged || received > base + length - unsent) {
            return;
        }
        if (received > acknowledged) {
            acknowledged = received;
            flushesWithoutAck = 0;
            discard((int) Math.max(0, received - base));
        }
        if (suspended && byUdp && received == base) {
            suspended = false;
            flushesWithoutAck = 0;
        }
        setRepeats(Math.max(0, Math.min(SegmentFormat.MAX_REPEATS, ack.getRepeats())));
        long wanted = Math.min(length - unsent, received + Integer.toUnsignedLong(ack.getMissing()) - base);
        if (wanted > 0) {
            int size = (int) Math.min(wanted, Math.max(MIN_RESENT_BYTES, resendCredit));
            resendCredit = Math.max(0, resendCredit - size);
            sendRange(0, size, size);
        }
    }

    private void setRepeats(int wanted) {
        if (repeats == 0 && wanted > 0) {
            Arrays.fill(starts, base + length - unsent);
        }
        repeats = wanted;
    }

    private void discard(int count) {
        base += count;
        length -= count;
        byte[] old = pending;
        // A burst must not leave every player with a large array.
        if (old.length > SHRINK_ABOVE_BYTES && count + length < old.length / 8) {
            pending = new byte[old.length / 4];
        }
        System.arraycopy(old, count, pending, 0, length);
    }

    private void handToTcp() {
        streaming = false;
        if (length > 0) {
            holdSegment(ByteString.copyFrom(pending, 0, length));
            length = 0;
            unsent = 0;
        }
    }

    private void holdSegment(ByteString data) {
        byte[] message = MessageEncoder.delimited(Wire.ServerMessage.newBuilder()
                .setSegment(Wire.Segment.newBuilder().setOffset(base).setData(data))
                .build());
        holdForTcp(message, 0, message.length);
        base += data.size();
    }

    private void holdForTcp(byte[] messages, int from, int size) {
        tcpHolds = true;
        carrier.holdForTcp(messages, from, size);
    }
}
