package dev.ninegrid.simulation.explore;

import dev.ninegrid.simulation.step.Step;

/**
 * A step that could be taken next.
 *
 * @param key is the same for steps that should have a like effect, such as all talks with one villager
 * @param weight how attractive it is before its history counts; 1 is usual
 */
record Candidate(Step step, String key, double weight) {
    Candidate(Step step, String key) {
        this(step, key, 1);
    }

    /** A step that is not chosen by its history. */
    static Candidate of(Step step) {
        return new Candidate(step, "");
    }
}
