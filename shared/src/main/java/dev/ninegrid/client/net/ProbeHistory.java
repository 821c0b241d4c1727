package dev.ninegrid.client.net;

import java.time.Duration;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.OptionalDouble;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * The outcomes of the latest UDP probes, each known by the time at which it was sent.
 *
 * <p>An overdue probe is reason enough to distrust the link, but it is not yet lost: a stall holds packets back and
 * then delivers them all. It counts as lost only once a later probe has overtaken it, and no longer if it does arrive.
 */
final class ProbeHistory {
    private static final int REMEMBERED = 100;

    /** How long a probe may trail a later one. When a stall ends, the held packets arrive in any order. */
    private static final long MAX_REORDERING = Duration.ofSeconds(1).toNanos();

    private enum Fate {
        PROMPT,
        LATE,
        MISSING
    }

    private record Outcome(Fate fate, long knownAt) {}

    private final NavigableSet<Long> pending = new TreeSet<>();
    private final NavigableMap<Long, Outcome> outcomes = new TreeMap<>();
    private int prompt;
    private volatile OptionalDouble loss = OptionalDouble.empty();

    void sent(long now) {
        pending.add(now);
    }

    void answered(long sentAt, long now) {
        if (pending.remove(sentAt)) {
            remember(sentAt, new Outcome(Fate.PROMPT, now));
        } else {
            outcomes.computeIfPresent(
                    sentAt, (probe, known) -> known.fate() == Fate.MISSING ? new Outcome(Fate.LATE, now) : known);
        }
        updateLoss(now);
    }

    /** Marks the probes that have waited longer than a timeout as overdue. */
    void expire(long now, long timeout) {
        while (!pending.isEmpty() && now - pending.first() > timeout) {
            remember(pending.pollFirst(), new Outcome(Fate.MISSING, now));
        }
        updateLoss(now);
    }

    private void remember(long sentAt, Outcome outcome) {
        outcomes.put(sentAt, outcome);
        prompt += outcome.fate() == Fate.PROMPT ? 1 : 0;
        if (outcomes.size() > REMEMBERED && outcomes.pollFirstEntry().getValue().fate() == Fate.PROMPT) {
            prompt--;
        }
    }

    private void updateLoss(long now) {
        if (!hasOverdue()) {
            loss = outcomes.isEmpty() ? OptionalDouble.empty() : OptionalDouble.of(0);
            return;
        }
        int arrived = 0;
        int lost = 0;
        boolean overtaken = false;
        for (Outcome outcome : outcomes.descendingMap().values()) {
            if (outcome.fate() != Fate.MISSING) {
                arrived++;
                overtaken |= now - outcome.knownAt() >= MAX_REORDERING;
            } else if (overtaken) {
                lost++;
            }
        }
        if (arrived > 0) {
            // A probe crosses the link twice, so the one-way delivery rate is the square root.
            loss = OptionalDouble.of(1 - Math.sqrt((double) arrived / (arrived + lost)));
        }
    }

    void clear() {
        pending.clear();
        outcomes.clear();
        prompt = 0;
        loss = OptionalDouble.empty();
    }

    /** How many of the remembered probes were answered in time. */
    int prompt() {
        return prompt;
    }

    boolean hasOverdue() {
        return prompt < outcomes.size();
    }

    /** The share of datagrams lost each way. Any thread may call this. */
    OptionalDouble loss() {
        return loss;
    }
}
