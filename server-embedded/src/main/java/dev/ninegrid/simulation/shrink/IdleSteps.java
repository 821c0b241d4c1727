package dev.ninegrid.simulation.shrink;

import dev.ninegrid.simulation.step.Step;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Guesses which steps of a run did not matter, from what each one changed. */
final class IdleSteps {
    private IdleSteps() {}

    /**
     * Keeps the effective steps, the last one, those that opened the dialogs in which these were taken, and a walk to
     * whatever was picked up.
     */
    static List<TracedStep> removeFrom(List<TracedStep> steps, Predicate<TracedStep> alsoKept) {
        List<TracedStep> kept = new ArrayList<>();
        Set<String> answering = new HashSet<>();
        for (int index = steps.size() - 1; index >= 0; index--) {
            TracedStep traced = steps.get(index);
            String player = traced.step() instanceof Step.ByPlayer own ? own.player() : "";
            if (index == steps.size() - 1
                    || answering.remove(player)
                    || alsoKept.test(traced)
                    || (traced.effective() && !traced.refused() && !traced.isWalkOrWait())) {
                kept.add(0, traced);
                if (traced.step().isAnswer()) {
                    answering.add(player);
                }
            }
            kept.addAll(0, traced.pickups());
        }
        return kept;
    }

    static boolean isOfConnection(Step step) {
        return step instanceof Step.Join
                || step instanceof Step.Leave
                || step instanceof Step.DropLink
                || step instanceof Step.Reconnect
                || step instanceof Step.SecondLogin;
    }
}
