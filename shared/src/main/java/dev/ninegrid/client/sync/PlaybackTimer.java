package dev.ninegrid.client.sync;

import io.netty.util.concurrent.EventExecutor;
import io.netty.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Schedules playback on the network thread, and not on the window's timer, so that a minimized window stays in sync.
 */
final class PlaybackTimer {
    private final EventExecutor loop;
    private final LongFunction<@Nullable Tick> source;
    private final Consumer<RuntimeException> onFault;
    private @Nullable Future<?> next;

    /** @param play receives the time from which the tick is drawn */
    record Tick(long lastsNanos, LongConsumer play) {}

    /** @param source returns the next tick for the current time, or null if there is nothing to play yet */
    PlaybackTimer(EventExecutor loop, LongFunction<@Nullable Tick> source, Consumer<RuntimeException> onFault) {
        this.loop = loop;
        this.source = source;
        this.onFault = onFault;
    }

    /** Runs a tick now if playback was waiting for data. */
    void wake() {
        if (next == null) {
            runTick(loop.ticker().nanoTime());
        }
    }

    // Each tick is scheduled from the previous due time, so that timer delays do not accumulate.
    private void runTick(long dueNanos) {
        next = null;
        long now = loop.ticker().nanoTime();
        Tick tick = source.apply(now);
        if (tick == null) {
            return;
        }
        long start = Math.max(dueNanos, now - tick.lastsNanos() / 2);
        long nextDue = start + tick.lastsNanos();
        next = loop.schedule(() -> runTick(nextDue), nextDue - now, TimeUnit.NANOSECONDS);
        try {
            tick.play().accept(start);
        } catch (RuntimeException fault) {
            onFault.accept(fault);
        }
    }

    void stop() {
        if (next != null) {
            next.cancel(false);
            next = null;
        }
    }
}
