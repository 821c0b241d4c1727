package dev.ninegrid.fx.chat;

import java.time.Duration;

/**
 * Tells an outage of the chat from one of the whole server, which has its own banner. The chat's connection may drop
 * before the game's and return after it, so the chat counts as down only once frames have kept coming without it.
 */
final class ChatOutageTracker {
    private static final long GRACE_NANOS = Duration.ofSeconds(3).toNanos();
    private static final long MAX_FRAME_GAP_NANOS = Duration.ofSeconds(1).toNanos();

    private long lastFrame = -1;
    private long lastFrameNanos;
    private long downSinceNanos;
    private boolean counting;

    /** Call in each render pass. Returns whether the chat alone is down. */
    boolean isDown(boolean unavailable, long frame, long nowNanos) {
        if (frame != lastFrame) {
            lastFrame = frame;
            lastFrameNanos = nowNanos;
        }
        if (!counting) {
            downSinceNanos = nowNanos;
        }
        counting = unavailable && nowNanos - lastFrameNanos < MAX_FRAME_GAP_NANOS;
        return counting && nowNanos - downSinceNanos >= GRACE_NANOS;
    }
}
