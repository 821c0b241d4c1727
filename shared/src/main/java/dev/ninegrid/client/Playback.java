package dev.ninegrid.client;

import dev.ninegrid.protocol.Protocol;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.world.Frames;
import io.netty.util.concurrent.EventExecutor;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Frame sync: plays queued frames when their turn comes. */
final class Playback {
    /** A burst longer than this does not wait for the next turn, which bounds the queue. */
    private static final int MAX_DEPTH = 10 * Frames.PER_SECOND;

    private final EventExecutor loop;
    private final Replicator replicator;
    private final Turns turns;
    private volatile FrameQueue queue = new FrameQueue();
    private int slowness = 1;

    Playback(EventExecutor loop, Replicator replicator, Consumer<RuntimeException> onFault) {
        this.loop = loop;
        this.replicator = replicator;
        turns = new Turns(loop, this::nextTurn, onFault);
    }

    void receive(Wire.Frame frame) {
        queue.add(frame, loop.ticker().nanoTime());
        if (queue.depth() >= MAX_DEPTH) {
            turns.stop();
        }
        turns.wake();
    }

    private Turns.@Nullable Turn nextTurn(long nowNanos) {
        FrameQueue.Turn turn = queue.take(nowNanos);
        if (turn == null) {
            return null;
        }
        long lasts = turn.lastsNanos() * slowness;
        return new Turns.Turn(lasts, start -> turn.frames().forEach(frame -> replicator.play(frame, start, lasts)));
    }

    void slowBy(int times) {
        slowness = Math.max(1, Math.min(Protocol.MAX_SLOWNESS, times));
    }

    int depth() {
        return queue.depth();
    }

    void stop() {
        turns.stop();
    }

    /** Forgets everything, so that the next frame must begin an epoch and name the map. */
    void reset() {
        stop();
        queue = new FrameQueue();
        replicator.reset();
    }

    FrameQueueStatus status() {
        return queue.status(loop.ticker().nanoTime());
    }
}
