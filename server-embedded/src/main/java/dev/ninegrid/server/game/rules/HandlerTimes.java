package dev.ninegrid.server.game.rules;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Counts the calls of each of a game's handlers in one zone, and the time that they took. */
public final class HandlerTimes {
    private final Map<HandlerId, Counter> counters = new LinkedHashMap<>();

    /** One handler's calls, including those that were rolled back. */
    public record Entry(HandlerId handler, long calls, long totalNanos, long worstNanos) {}

    private static final class Counter {
        long calls;
        long totalNanos;
        long worstNanos;
    }

    void add(HandlerId handler, long nanos) {
        Counter counter = counters.computeIfAbsent(handler, first -> new Counter());
        counter.calls++;
        counter.totalNanos += nanos;
        counter.worstNanos = Math.max(counter.worstNanos, nanos);
    }

    /** The handlers that have been called, with the greatest total time first. */
    public List<Entry> ranking() {
        return counters.entrySet().stream()
                .map(one -> new Entry(
                        one.getKey(), one.getValue().calls, one.getValue().totalNanos, one.getValue().worstNanos))
                .sorted(Comparator.comparingLong(Entry::totalNanos).reversed())
                .toList();
    }

    public void clear() {
        counters.clear();
    }
}
