package dev.ninegrid.client.download;

import dev.ninegrid.protocol.Protocol;
import dev.ninegrid.world.FrameRate;

/**
 * How many bytes a download may have asked for and not yet got. Left to itself, TCP fills the queue of the slowest
 * link on the way, and frames would wait in that queue too. So the window shrinks when pieces take longer than the
 * quickest one did.
 */
final class DownloadWindow {
    private static final int LEAST_BYTES = 16 * 1024;
    private static final int MOST_BYTES = 2 * 1024 * 1024;
    private static final int PIECES = 8;

    /** With this share of the quickest round trip, what is taken for jitter rather than for a queue. */
    private static final long ALLOWED_DELAY = FrameRate.PERIOD.toNanos();

    private static final double ALLOWED_SHARE = 0.25;

    private int bytes = LEAST_BYTES;
    private long quickest = Long.MAX_VALUE;
    private long quickestInRound = Long.MAX_VALUE;
    private long roundBegan;

    DownloadWindow(long nowNanos) {
        roundBegan = nowNanos;
    }

    int bytes() {
        return bytes;
    }

    int pieceBytes() {
        return Math.min(Protocol.MAX_PIECE_BYTES, bytes / PIECES);
    }

    /** A queue that stands delays even the quickest piece of a round; jitter does not. */
    void arrived(long askedAtNanos, long nowNanos) {
        long took = Math.max(1, nowNanos - askedAtNanos);
        quickest = Math.min(quickest, took);
        quickestInRound = Math.min(quickestInRound, took);
        if (askedAtNanos - roundBegan >= 0) {
            double allowed = quickest * (1 + ALLOWED_SHARE) + ALLOWED_DELAY;
            // The round's pieces were asked for before the last change, so only part of the step is taken.
            double step = Math.min(2, Math.sqrt(allowed / quickestInRound));
            bytes = (int) Math.max(LEAST_BYTES, Math.min(MOST_BYTES, bytes * step));
            quickestInRound = Long.MAX_VALUE;
            roundBegan = nowNanos;
        }
    }
}
