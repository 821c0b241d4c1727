package dev.ninegrid.server.zone.entity;

import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** A zone's running timers, ordered by the frame in which they are due and then by when they were started. */
public final class TimerQueue {
    private final NavigableSet<ScheduledTimer> running = new TreeSet<>(TimerQueue::compare);
    private long created;

    public record ScheduledTimer(AttributeHolder holder, String name, long frame, long order) {}

    TimerQueue() {}

    /** Written out, since the JIT compiler cannot inline the calls of a composed comparator. */
    private static int compare(ScheduledTimer one, ScheduledTimer other) {
        return one.frame() != other.frame()
                ? Long.compare(one.frame(), other.frame())
                : Long.compare(one.order(), other.order());
    }

    /** Creates a timer, which does not run until it is {@linkplain #start started}. */
    ScheduledTimer create(AttributeHolder holder, String name, long frame) {
        return new ScheduledTimer(holder, name, frame, ++created);
    }

    void start(ScheduledTimer timer) {
        running.add(timer);
    }

    void cancel(ScheduledTimer timer) {
        running.remove(timer);
    }

    @Nullable
    ScheduledTimer takeDue(long frame) {
        return running.isEmpty() || running.first().frame() > frame ? null : running.pollFirst();
    }

    public List<ScheduledTimer> all() {
        return List.copyOf(running);
    }
}
