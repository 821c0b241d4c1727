package dev.ninegrid.client.sync;

import static dev.ninegrid.client.status.FrameQueueStatus.CATCH_UP_THRESHOLD;
import static dev.ninegrid.client.status.FrameQueueStatus.SKIP_THRESHOLD;

import dev.ninegrid.client.status.FrameQueueStatus;
import dev.ninegrid.client.status.FrameQueueStatus.Delivery;
import dev.ninegrid.protocol.DecodedFrame;
import dev.ninegrid.world.FrameRate;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The jitter buffer of frame sync: holds received frames until they are due, and sets the playback speed. It is
 * synchronized so that overlays can read its status.
 */
final class FrameQueue {
    private static final long PERIOD = FrameRate.PERIOD.toNanos();
    private static final long STEP = Duration.ofMillis(2).toNanos();
    private static final long MIN_INTERVAL = PERIOD / 2;
    private static final int JITTER_SMOOTHING = 16;
    private static final int DRAIN_SMOOTHING = 8;
    private static final int PLAYED_SHOWN = 13;

    private final Deque<ReceivedFrame> waiting = new ArrayDeque<>();
    private final Deque<ReceivedFrame> played = new ArrayDeque<>();
    private final QueueDepthHistory history = new QueueDepthHistory();
    private final PlayoutClock clock = new PlayoutClock();
    private @Nullable ReceivedFrame latest;
    private long jitterNanos;
    private double speed;
    private long skipped;

    private record ReceivedFrame(DecodedFrame frame, Delivery delivery, long atNanos) {
        long number() {
            return frame.header().getNumber();
        }
    }

    /** The frames to apply now, of which only the last is drawn, and the time until the next ones are due. */
    record DueFrames(List<DecodedFrame> frames, long lastsNanos) {}

    synchronized void add(DecodedFrame frame, Delivery delivery, long nowNanos) {
        if (latest != null) {
            // The estimator of RFC 3550, with each sample capped so that one stall is soon forgotten.
            long deviation = Math.min(Math.abs(nowNanos - latest.atNanos() - PERIOD), 2 * PERIOD);
            jitterNanos += (deviation - jitterNanos) / JITTER_SMOOTHING;
        }
        latest = new ReceivedFrame(frame, delivery, nowNanos);
        clock.arrived(latest.number(), nowNanos);
        waiting.add(latest);
        history.record(waiting.size(), nowNanos);
    }

    synchronized void slowBy(int times) {
        clock.slowBy(times);
    }

    synchronized int depth() {
        return waiting.size();
    }

    /** Returns null if the queue is empty. */
    synchronized @Nullable DueFrames take(long nowNanos) {
        int depth = waiting.size();
        if (depth == 0) {
            speed = 0;
            return null;
        }
        int count = depth > SKIP_THRESHOLD ? depth : 1;
        long lasts = count > 1
                ? PERIOD
                : pace(depth, clock.latenessNanos(waiting.element().number(), nowNanos));
        var frames = new ArrayList<DecodedFrame>(count);
        while (frames.size() < count) {
            played.add(waiting.remove());
            frames.add(played.getLast().frame());
        }
        while (played.size() > PLAYED_SHOWN) {
            played.remove();
        }
        skipped += count - 1;
        speed = (double) PERIOD / lasts;
        history.record(waiting.size(), nowNanos);
        return new DueFrames(frames, lasts);
    }

    private long pace(int depth, long latenessNanos) {
        if (depth > CATCH_UP_THRESHOLD) {
            return Math.max(MIN_INTERVAL, PERIOD - STEP * (depth - CATCH_UP_THRESHOLD));
        }
        // Catching up alone would leave up to four frames of permanent delay after a stall, so drift toward the
        // schedule.
        return PERIOD - Math.max(-STEP, Math.min(STEP, latenessNanos / DRAIN_SMOOTHING));
    }

    synchronized FrameQueueStatus status(long nowNanos) {
        return new FrameQueueStatus(
                waiting.stream().map(FrameQueue::entry).toList(),
                played.stream().map(FrameQueue::entry).toList(),
                1 + (int) ((clock.cushionNanos() + PERIOD / 2) / PERIOD),
                speed,
                Duration.ofNanos(jitterNanos),
                skipped,
                history.upTo(nowNanos));
    }

    private static FrameQueueStatus.QueuedFrame entry(ReceivedFrame received) {
        int commands = received.frame().blocks().stream()
                .mapToInt(block -> block.commands().size())
                .sum();
        return new FrameQueueStatus.QueuedFrame(received.number(), commands, received.delivery());
    }
}
