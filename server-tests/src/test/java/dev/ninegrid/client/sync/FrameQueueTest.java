package dev.ninegrid.client.sync;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.client.status.FrameQueueStatus.Delivery;
import dev.ninegrid.protocol.DecodedFrame;
import dev.ninegrid.protocol.wire.Wire;
import java.util.IntSummaryStatistics;
import java.util.function.IntUnaryOperator;
import org.junit.jupiter.api.Test;

/** Plays 20 seconds of frames that arrive in a given pattern, and looks at the last eight. Times are in milliseconds. */
class FrameQueueTest {
    private static final long MS = 1_000_000;

    private final IntSummaryStatistics delays = new IntSummaryStatistics();
    private final IntSummaryStatistics gaps = new IntSummaryStatistics();

    @Test
    void steadyFramesWaitOnlyTheSmallestCushion() {
        play(frame -> 50);
        assertSmoothAt(58);
    }

    @Test
    void framesThatComeInPairsPlayEvenlyOneFrameLater() {
        play(frame -> frame % 2 == 0 ? 90 : 50);
        assertSmoothAt(98);
    }

    @Test
    void framesThatAreOftenRecoveredFromTheNextDatagramAreWaitedFor() {
        play(frame -> frame % 20 == 0 ? 90 : 50);
        assertSmoothAt(94);
    }

    @Test
    void oneStallAddsNoLastingDelay() {
        play(frame -> frame >= 150 && frame < 160 ? 50 + 40 * (160 - frame) : 50);
        assertSmoothAt(58);
    }

    @Test
    void pauseOfTheZoneAddsNoLastingDelay() {
        play(frame -> frame < 200 ? 50 : 3_050);
        assertSmoothAt(3_058);
    }

    @Test
    void delayFallsWhenTheLatencyDoes() {
        play(frame -> Math.max(50, 250 - 20 * Math.max(0, frame - 50)));
        assertSmoothAt(58);
    }

    private void assertSmoothAt(int delay) {
        assertEquals(delay, delays.getAverage(), 2);
        assertTrue(gaps.getMin() >= 38 && gaps.getMax() <= 42, gaps.toString());
    }

    private void play(IntUnaryOperator latencyOfFrame) {
        var queue = new FrameQueue();
        int arriving = 0;
        int played = 0;
        int playedAt = 0;
        long dueNanos = 0;
        for (int now = 0; played < 500; now++) {
            for (; 40 * arriving + latencyOfFrame.applyAsInt(arriving) <= now; arriving++) {
                queue.add(
                        DecodedFrame.of(
                                Wire.Frame.newBuilder().setNumber(arriving).build()),
                        Delivery.UDP,
                        now * MS);
            }
            FrameQueue.DueFrames due = now * MS >= dueNanos ? queue.take(now * MS) : null;
            if (due != null) {
                if (played >= 300) {
                    delays.accept(now - 40 * played);
                    gaps.accept(now - playedAt);
                }
                dueNanos = Math.max(dueNanos, (now - 1) * MS) + due.lastsNanos();
                played += due.frames().size();
                playedAt = now;
            }
        }
    }
}
