package dev.ninegrid.client.sync;

import io.netty.util.concurrent.EventExecutor;
import io.netty.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** Plays frames one after another on the network thread, so that a minimized window stays in sync. */
final class PlaybackTimer {
    private final EventExecutor loop;
    private final LongFunction<@Nullable Tick> source;
    private final Consumer<RuntimeException> onFault;
    private @Nullable Future<?> next;

    /** @param play given the time from which the turn is drawn */
    record Tick(long lastsNanos, LongConsumer play) {}

    /** @param source given the time; it returns null when there is nothing to play yet */
    PlaybackTimer(EventExecutor loop, LongFunction<@Nullable Tick> source, Consumer<RuntimeException> onFault) {
        this.loop = loop;
        this.source = source;
        this.onFault = onFault;
    }

    /** Takes a turn now, if play has been waiting. */
    void wake() {
        if (next == null) {
            take(loop.ticker().nanoTime());
        }
    }

    // Turns are counted from when they were due, so that a timer's lateness does not add up.
    private void take(long dueNanos) {
        next = null;
        long now = loop.ticker().nanoTime();
        Tick tick = source.apply(now);
        if (tick == null) {
            return;
        }
        long start = Math.max(dueNanos, now - tick.lastsNanos() / 2);
        long nextDue = start + tick.lastsNanos();
        next = loop.schedule(() -> take(nextDue), nextDue - now, TimeUnit.NANOSECONDS);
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
