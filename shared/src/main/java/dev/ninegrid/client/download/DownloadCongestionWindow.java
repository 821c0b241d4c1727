package dev.ninegrid.client.download;

import dev.ninegrid.protocol.Protocol;
import dev.ninegrid.world.FrameRate;

/**
 * Congestion control for downloads: limits the bytes that have been requested but not yet received. TCP alone would
 * fill the queue of the slowest link, where game frames would wait too. The window therefore shrinks when pieces take
 * longer than the fastest one did.
 */
final class DownloadCongestionWindow {
    private static final int MIN_BYTES = 16 * 1024;
    private static final int MAX_BYTES = 2 * 1024 * 1024;
    private static final int PIECES = 8;

    /**
     * Extra delay up to this, plus {@link #ALLOWED_SHARE} of the fastest round trip, counts as jitter and not as
     * queueing.
     */
    private static final long ALLOWED_DELAY = FrameRate.PERIOD.toNanos();

    private static final double ALLOWED_SHARE = 0.25;

    private int bytes = MIN_BYTES;
    private long fastest = Long.MAX_VALUE;
    private long fastestInRound = Long.MAX_VALUE;
    private long roundBegan;

    DownloadCongestionWindow(long nowNanos) {
        roundBegan = nowNanos;
    }

    int bytes() {
        return bytes;
    }

    int pieceBytes() {
        return Math.min(Protocol.MAX_PIECE_BYTES, bytes / PIECES);
    }

    /**
     * Adjusts the window once per round, by the round's fastest piece: a standing queue delays that too, while jitter
     * does not.
     */
    void arrived(long askedAtNanos, long nowNanos) {
        long elapsed = Math.max(1, nowNanos - askedAtNanos);
        fastest = Math.min(fastest, elapsed);
        fastestInRound = Math.min(fastestInRound, elapsed);
        if (askedAtNanos - roundBegan >= 0) {
            double allowed = fastest * (1 + ALLOWED_SHARE) + ALLOWED_DELAY;
            // This round's pieces were requested before the last adjustment, so apply only part of the correction.
            double step = Math.min(2, Math.sqrt(allowed / fastestInRound));
            bytes = (int) Math.max(MIN_BYTES, Math.min(MAX_BYTES, bytes * step));
            fastestInRound = Long.MAX_VALUE;
            roundBegan = nowNanos;
        }
    }
}
