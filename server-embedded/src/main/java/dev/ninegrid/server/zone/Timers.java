package dev.ninegrid.server.zone;

import java.util.Comparator;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** A zone's running timers, soonest first, and then in the order of starting. */
final class Timers {
    private final NavigableSet<Timer> running =
            new TreeSet<>(Comparator.comparingLong(Timer::frame).thenComparingLong(Timer::order));
    private long started;

    record Timer(Bearer bearer, String name, long frame, long order) {}

    /** Makes one that does not run yet. */
    Timer next(Bearer bearer, String name, long frame) {
        return new Timer(bearer, name, frame, ++started);
    }

    void start(Timer timer) {
        running.add(timer);
    }

    List<Timer> all() {
        return List.copyOf(running);
    }

    void cancel(Timer timer) {
        running.remove(timer);
    }

    @Nullable
    Timer takeDue(long frame) {
        return running.isEmpty() || running.first().frame() > frame ? null : running.pollFirst();
    }
}
