package dev.ninegrid.client.status;

import java.time.Duration;
import java.util.List;

/**
 * The frame queue at one moment.
 *
 * @param queued the frames that have come and are yet to be played, oldest first
 * @param played the last few frames played, oldest first
 * @param targetDepth the depth that the queue drains toward, which follows the jitter
 * @param speed 1 at the server's pace, up to 2 while catching up, and 0 while waiting for a late frame
 * @param skipped how many frames were applied undrawn because the client was more than a second behind
 * @param depthHistory the greatest depth in each 40 ms of the last ten seconds, oldest first
 */
public record FrameQueueStatus(
        List<QueuedFrame> queued,
        List<QueuedFrame> played,
        int targetDepth,
        double speed,
        Duration jitter,
        long skipped,
        List<Integer> depthHistory) {
    /** With more frames queued than this, play speeds up. */
    public static final int CATCH_UP_THRESHOLD = 4;

    /** With more frames queued than this, all are applied at once. */
    public static final int SKIP_THRESHOLD = 25;

    public FrameQueueStatus {
        queued = List.copyOf(queued);
        played = List.copyOf(played);
        depthHistory = List.copyOf(depthHistory);
    }

    /** Whether the newest frame came in a datagram. */
    public boolean isByUdp() {
        List<QueuedFrame> newest = queued.isEmpty() ? played : queued;
        return !newest.isEmpty() && newest.get(newest.size() - 1).delivery() != Delivery.TCP;
    }

    public record QueuedFrame(long number, int commands, Delivery delivery) {}

    /** How a frame reached the client. */
    public enum Delivery {
        TCP,
        UDP,

        /** Its own datagram was lost or overtaken, and a later one repeated it. */
        RECOVERED
    }
}
