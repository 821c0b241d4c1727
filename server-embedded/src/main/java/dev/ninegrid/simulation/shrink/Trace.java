package dev.ninegrid.simulation.shrink;

import dev.ninegrid.simulation.step.Step;
import dev.ninegrid.simulation.world.Failure;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** What a run really did: the steps that applied, up to its failure or its end. */
record Trace(List<TracedStep> steps, Optional<Failure> failure, long frames) {
    /** Each part is a natural number, so a search that only accepts simpler traces ends. */
    static final Comparator<Trace> SIMPLEST_FIRST = Comparator.<Trace>comparingInt(trace -> trace.steps.size())
            .thenComparingInt(trace -> trace.players().size())
            .thenComparingLong(trace -> trace.steps.stream()
                    .mapToLong(traced -> StepSimplifier.complexityOf(traced.step()))
                    .sum());

    List<Step> plainSteps() {
        return steps.stream().map(TracedStep::step).toList();
    }

    /** In the order of their first steps. */
    List<String> players() {
        return steps.stream()
                .flatMap(traced -> traced.players().stream())
                .distinct()
                .toList();
    }

    boolean failsLike(Failure wanted) {
        return failure.filter(found -> found.signature().equals(wanted.signature()))
                .isPresent();
    }
}
