package dev.ninegrid.client.sync;

import dev.ninegrid.client.status.FrameQueueStatus;
import dev.ninegrid.protocol.Protocol;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.world.FrameRate;
import io.netty.util.concurrent.EventExecutor;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Frame sync: plays queued frames when their turn comes. */
final class FramePlayback {
    /** At this depth the queue is played immediately, without waiting for the timer, which bounds its size. */
    private static final int MAX_DEPTH = 10 * FrameRate.PER_SECOND;

    private final EventExecutor loop;
    private final FrameSyncPlayer framePlayer;
    private final PlaybackTimer timer;
    private volatile FrameQueue queue = new FrameQueue();
    private int slowness = 1;

    FramePlayback(EventExecutor loop, FrameSyncPlayer framePlayer, Consumer<RuntimeException> onFault) {
        this.loop = loop;
        this.framePlayer = framePlayer;
        timer = new PlaybackTimer(loop, this::nextTick, onFault);
    }

    void receive(Wire.Frame frame) {
        queue.add(frame, loop.ticker().nanoTime());
        if (queue.depth() >= MAX_DEPTH) {
            timer.stop();
        }
        timer.wake();
    }

    private PlaybackTimer.@Nullable Tick nextTick(long nowNanos) {
        FrameQueue.DueFrames due = queue.take(nowNanos);
        if (due == null) {
            return null;
        }
        long lasts = due.lastsNanos() * slowness;
        return new PlaybackTimer.Tick(
                lasts, start -> due.frames().forEach(frame -> framePlayer.play(frame, start, lasts)));
    }

    void slowBy(int times) {
        slowness = Math.max(1, Math.min(Protocol.MAX_SLOWNESS, times));
    }

    int depth() {
        return queue.depth();
    }

    void stop() {
        timer.stop();
    }

    /** Forgets everything, so that the next frame must begin an epoch and name the map. */
    void reset() {
        stop();
        queue = new FrameQueue();
        framePlayer.reset();
    }

    FrameQueueStatus status() {
        return queue.status(loop.ticker().nanoTime());
    }
}
