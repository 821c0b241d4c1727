package dev.ninegrid.server.zone.entity;

import java.util.Comparator;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** A zone's running timers, soonest first, and then in the order of starting. */
public final class TimerQueue {
    private final NavigableSet<ScheduledTimer> running =
            new TreeSet<>(Comparator.comparingLong(ScheduledTimer::frame).thenComparingLong(ScheduledTimer::order));
    private long started;

    public record ScheduledTimer(AttributeHolder holder, String name, long frame, long order) {}

    /** Makes one that does not run yet. */
    ScheduledTimer next(AttributeHolder holder, String name, long frame) {
        return new ScheduledTimer(holder, name, frame, ++started);
    }

    void start(ScheduledTimer timer) {
        running.add(timer);
    }

    public List<ScheduledTimer> all() {
        return List.copyOf(running);
    }

    void cancel(ScheduledTimer timer) {
        running.remove(timer);
    }

    @Nullable
    ScheduledTimer takeDue(long frame) {
        return running.isEmpty() || running.first().frame() > frame ? null : running.pollFirst();
    }
}
