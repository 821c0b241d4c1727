package dev.ninegrid.simulation.explore;

import java.util.HashMap;
import java.util.Map;

/** Counts how each kind of step has fared in one run, so that players prefer what is new or has had an effect. */
final class StepStatistics {
    private static final Counts UNTRIED = new Counts(0, 0, 0);

    private final Map<String, Counts> byKey = new HashMap<>();

    private record Counts(int tries, int accepted, int effective) {}

    void record(String key, boolean accepted, boolean effective) {
        Counts counts = byKey.getOrDefault(key, UNTRIED);
        byKey.put(
                key,
                new Counts(
                        counts.tries() + 1,
                        counts.accepted() + (accepted ? 1 : 0),
                        counts.effective() + (effective ? 1 : 0)));
    }

    int tries(String key) {
        return byKey.getOrDefault(key, UNTRIED).tries();
    }

    boolean wasAccepted(String key) {
        return byKey.getOrDefault(key, UNTRIED).accepted() > 0;
    }

    /** About 3 for what is untried. It falls to 0.6 for what always has an effect, and toward 0 for what never has. */
    double score(Candidate candidate) {
        Counts counts = byKey.getOrDefault(candidate.key(), UNTRIED);
        double tries = counts.tries() + 1.0;
        double success = (0.05 + 0.1 * counts.accepted() + 0.5 * counts.effective()) / tries;
        return candidate.weight() * (3 / (tries * tries) + success);
    }
}
