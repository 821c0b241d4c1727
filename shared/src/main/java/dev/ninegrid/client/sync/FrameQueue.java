package dev.ninegrid.client.sync;

import static dev.ninegrid.client.status.FrameQueueStatus.CATCH_UP_THRESHOLD;
import static dev.ninegrid.client.status.FrameQueueStatus.SKIP_THRESHOLD;

import dev.ninegrid.client.status.FrameQueueStatus;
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
    private static final long MIN_CUSHION = Duration.ofMillis(8).toNanos();
    private static final long MAX_CUSHION = (CATCH_UP_THRESHOLD - 1) * PERIOD;
    private static final int JITTERS_IN_CUSHION = 3;
    private static final int JITTER_SMOOTHING = 16;
    private static final int DRAIN_SMOOTHING = 8;
    private static final int PLAYED_SHOWN = 13;

    private final Deque<ReceivedFrame> waiting = new ArrayDeque<>();
    private final Deque<DecodedFrame> played = new ArrayDeque<>();
    private final QueueDepthHistory history = new QueueDepthHistory();
    private @Nullable ReceivedFrame latest;
    private long jitterNanos;
    private double speed;
    private long skipped;

    private record ReceivedFrame(DecodedFrame frame, long atNanos) {}

    /** The frames to apply now, of which only the last is drawn, and the time until the next ones are due. */
    record DueFrames(List<DecodedFrame> frames, long lastsNanos) {}

    synchronized void add(DecodedFrame frame, long nowNanos) {
        if (latest != null) {
            // The estimator of RFC 3550, with each sample capped so that one stall is soon forgotten.
            long deviation = Math.min(Math.abs(nowNanos - latest.atNanos() - PERIOD), 2 * PERIOD);
            jitterNanos += (deviation - jitterNanos) / JITTER_SMOOTHING;
        }
        latest = new ReceivedFrame(frame, nowNanos);
        waiting.add(latest);
        history.record(waiting.size(), nowNanos);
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
        long lasts =
                count > 1 ? PERIOD : pace(depth, nowNanos - waiting.element().atNanos());
        var frames = new ArrayList<DecodedFrame>(count);
        while (frames.size() < count) {
            frames.add(waiting.remove().frame());
        }
        played.addAll(frames);
        while (played.size() > PLAYED_SHOWN) {
            played.remove();
        }
        skipped += count - 1;
        speed = (double) PERIOD / lasts;
        history.record(waiting.size(), nowNanos);
        return new DueFrames(frames, lasts);
    }

    private long pace(int depth, long waitedNanos) {
        if (depth > CATCH_UP_THRESHOLD) {
            return Math.max(MIN_INTERVAL, PERIOD - STEP * (depth - CATCH_UP_THRESHOLD));
        }
        // Catching up alone would leave up to four frames of permanent delay after a stall, so drain toward the
        // cushion.
        long excess = (waitedNanos - cushionNanos()) / DRAIN_SMOOTHING;
        return PERIOD - Math.max(-STEP, Math.min(STEP, excess));
    }

    /** How long a frame should stay queued so that, despite jitter, the next one arrives in time. */
    private long cushionNanos() {
        return Math.max(MIN_CUSHION, Math.min(MAX_CUSHION, JITTERS_IN_CUSHION * jitterNanos));
    }

    synchronized FrameQueueStatus status(long nowNanos) {
        return new FrameQueueStatus(
                waiting.stream().map(arrival -> entry(arrival.frame())).toList(),
                played.stream().map(FrameQueue::entry).toList(),
                1 + (int) (cushionNanos() / PERIOD),
                speed,
                Duration.ofNanos(jitterNanos),
                skipped,
                history.upTo(nowNanos));
    }

    private static FrameQueueStatus.QueuedFrame entry(DecodedFrame frame) {
        int commands = frame.blocks().stream()
                .mapToInt(block -> block.commands().size())
                .sum();
        return new FrameQueueStatus.QueuedFrame(frame.header().getNumber(), commands);
    }
}
