package dev.ninegrid.simulation.shrink;

import dev.ninegrid.simulation.step.Step;
import dev.ninegrid.simulation.world.Failure;
import dev.ninegrid.simulation.world.SimulatedGame;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Looks for the fewest and simplest steps that fail with the same {@linkplain Failure#signature signature}, by delta
 * debugging.
 *
 * <p>Every candidate runs in a new world, so the passes that try short candidates or remove much come first. The budget
 * counts frames and not seconds, so the result is the same on every machine.
 */
public final class Shrinker {
    /** About five and a half hours of play. */
    private static final long BUDGET_FRAMES = 500_000;

    /** What starting a world counts against the budget. */
    private static final int FRAMES_PER_START = 250;

    /** Why the search ended. */
    public enum End {
        /** Every pass has run, and the last round removed nothing. */
        MINIMAL,
        OUT_OF_BUDGET,
        /** The same steps did not fail in the same way again, so they are returned unchanged. */
        NOT_REPEATABLE
    }

    public record Result(Reproduction smallest, int runs, End end) {}

    /**
     * The state of the search after a run.
     *
     * @param steps of the smallest reproduction so far
     * @param percent of the budget that is spent
     */
    public record Progress(int steps, int runs, int percent) {}

    private final SimulatedGame game;
    private final Reproduction original;
    private final long budget;
    private final Consumer<Progress> onProgress;
    private final Set<List<Step>> tried = new HashSet<>();
    private Trace best;
    private long spent;
    private int runs = 1;

    private Shrinker(SimulatedGame game, Reproduction original, long budget, Consumer<Progress> onProgress) {
        this.game = game;
        this.original = original;
        this.budget = budget;
        this.onProgress = onProgress;
        best = CandidateRun.trace(
                game,
                original.seed(),
                original.steps().stream().map(TracedStep::of).toList());
    }

    public static Result shrink(SimulatedGame game, Reproduction original, Consumer<Progress> onProgress) {
        return shrink(game, original, BUDGET_FRAMES, onProgress);
    }

    static Result shrink(SimulatedGame game, Reproduction original, long budget, Consumer<Progress> onProgress) {
        return new Shrinker(game, original, budget, onProgress).search();
    }

    private Result search() {
        if (!best.failsLike(original.failure())) {
            return new Result(original, runs, End.NOT_REPEATABLE);
        }
        keepOnlyTheEnd();
        removePlayers();
        int before;
        do {
            before = best.steps().size();
            removeIdleSteps();
            removeMaps();
            walkStraightToPickups();
            removeCategories();
            removeChunks();
            removePlayers();
            if (best.steps().size() == before) {
                // Some steps undo each other, as a logout and a login do, and can only be removed together.
                removeEach(2, 1);
                replaceChunksByWaits();
            }
        } while (best.steps().size() < before && hasBudget());
        simplifySteps();
        removeEach(1, 1);
        return new Result(
                new Reproduction(
                        original.seed(), best.plainSteps(), best.failure().orElseThrow()),
                runs,
                hasBudget() ? End.MINIMAL : End.OUT_OF_BUDGET);
    }

    /** Many failures need only the last few steps, of one player or of all. */
    private void keepOnlyTheEnd() {
        List<TracedStep> all = best.steps();
        List<List<TracedStep>> selections = new ArrayList<>();
        suspects().stream().limit(1).forEach(name -> selections.add(stepsOf(name)));
        selections.add(all);
        for (int length = 1; length < all.size(); length *= 2) {
            for (List<TracedStep> steps : selections) {
                if (attempt(steps.subList(Math.max(0, steps.size() - length), steps.size()))) {
                    return;
                }
            }
        }
    }

    private void removePlayers() {
        for (String name : suspects()) {
            if (best.players().size() > 1 && attempt(stepsOf(name))) {
                return;
            }
        }
        List<String> leastSuspectFirst = new ArrayList<>(suspects());
        Collections.reverse(leastSuspectFirst);
        leastSuspectFirst.forEach(name -> remove(step -> step.players().contains(name)));
    }

    /** Players whom the failure names come first, and then those who acted last. */
    private List<String> suspects() {
        String message = best.failure().orElseThrow().message();
        List<String> turns =
                best.steps().stream().flatMap(step -> step.players().stream()).toList();
        return best.players().stream()
                .sorted(Comparator.<String, Boolean>comparing(message::contains)
                        .thenComparing(turns::lastIndexOf)
                        .reversed())
                .toList();
    }

    /** One player's steps, and those of no player. */
    private List<TracedStep> stepsOf(String name) {
        return best.steps().stream()
                .filter(step -> step.players().stream().allMatch(name::equals))
                .toList();
    }

    /** Most of a long run changes nothing, and can go at once. The boldest guess comes first. */
    private void removeIdleSteps() {
        Predicate<TracedStep> nothing = traced -> false;
        Predicate<TracedStep> faults = traced -> traced.step() instanceof Step.ByPlayer
                ? IdleSteps.isOfConnection(traced.step())
                : !traced.isWalkOrWait();
        String lastMap = best.steps().stream()
                .map(TracedStep::map)
                .reduce("", (earlier, later) -> later.isEmpty() ? earlier : later);
        List<TracedStep> onLastMap = IdleSteps.removeFrom(
                best.steps().stream().filter(step -> step.map().equals(lastMap)).toList(), nothing);
        // What was earned elsewhere may only have paid for purchases.
        if (!attempt(onLastMap.stream()
                        .filter(traced -> !(traced.step() instanceof Step.Buy))
                        .toList())
                && !attempt(onLastMap)
                && !attempt(IdleSteps.removeFrom(best.steps(), nothing))
                && !attempt(IdleSteps.removeFrom(best.steps(), faults))) {
            attempt(IdleSteps.removeFrom(best.steps(), faults.or(traced -> traced.step() instanceof Step.Wait)));
        }
    }

    private void removeMaps() {
        best.steps().stream()
                .map(TracedStep::map)
                .filter(map -> !map.isEmpty())
                .distinct()
                .forEach(map -> remove(step -> step.map().equals(map)));
    }

    /** A step may matter only for what the player picked up on the way, which any other removal would lose. */
    private void walkStraightToPickups() {
        Predicate<TracedStep> isAimless = traced ->
                traced.refused() || traced.step() instanceof Step.WalkTo || traced.step() instanceof Step.Click;
        if (!replaceByPickups(isAimless.or(traced -> traced.step() instanceof Step.Wait))
                && !replaceByPickups(isAimless)) {
            replaceByPickups(traced -> !traced.pickups().isEmpty() && isAimless.test(traced));
        }
    }

    private boolean replaceByPickups(Predicate<TracedStep> unwanted) {
        return attempt(best.steps().stream()
                .flatMap(traced -> Stream.concat(
                        traced.pickups().stream(), Stream.of(traced).filter(unwanted.negate())))
                .toList());
    }

    private void removeCategories() {
        remove(TracedStep::refused);
        // A walk that ends before the next step needs none of the waits that followed its click.
        attempt(best.steps().stream()
                .filter(traced -> !(traced.step() instanceof Step.Wait))
                .map(traced -> traced.step() instanceof Step.Click click
                        ? traced.replacedBy(new Step.WalkTo(click.player(), click.point()))
                        : traced)
                .toList());
        best.steps().stream()
                .map(TracedStep::category)
                .distinct()
                .forEach(category -> remove(step -> step.category().equals(category)));
    }

    /** Stops once a third is gone, since the passes that need fewer runs may then succeed. */
    private void removeChunks() {
        int before = best.steps().size();
        for (int length = before / 2; length > 1; length /= 2) {
            removeEach(length, length);
            if (3 * best.steps().size() <= 2 * before) {
                return;
            }
        }
        removeEach(1, 1);
    }

    /** Works from the end, since a removal there leaves the random numbers of all earlier steps as they were. */
    private void removeEach(int length, int stride) {
        int end = best.steps().size();
        while (end > 0 && hasBudget()) {
            int start = Math.max(0, end - length);
            boolean removed = attempt(spliced(start, end, List.of()));
            end = Math.min(removed ? start : end - stride, best.steps().size());
        }
    }

    /** Some steps matter only because time passes in them. This also joins consecutive waits. */
    private void replaceChunksByWaits() {
        for (int length = Math.max(2, Integer.highestOneBit(best.steps().size())); length > 1; length /= 2) {
            int stride = length / 2;
            for (int start = 0; start + 1 < best.steps().size() && hasBudget(); ) {
                int end = Math.min(start + length, best.steps().size());
                int frames = best.steps().subList(start, end).stream()
                        .mapToInt(TracedStep::frames)
                        .sum();
                if (!attempt(spliced(start, end, List.of(TracedStep.of(new Step.Wait(frames)))))) {
                    start += stride;
                }
            }
        }
    }

    private void simplifySteps() {
        for (int index = 0; index < best.steps().size() && hasBudget(); ) {
            if (!simplify(index)) {
                index++;
            }
        }
    }

    private boolean simplify(int index) {
        TracedStep traced = best.steps().get(index);
        return StepSimplifier.simplerThan(traced.step()).stream()
                .anyMatch(simpler -> attempt(spliced(index, index + 1, List.of(traced.replacedBy(simpler)))));
    }

    private void remove(Predicate<TracedStep> unwanted) {
        attempt(best.steps().stream().filter(unwanted.negate()).toList());
    }

    private List<TracedStep> spliced(int start, int end, List<TracedStep> replacement) {
        List<TracedStep> steps = new ArrayList<>(best.steps());
        steps.subList(start, end).clear();
        steps.addAll(start, replacement);
        return steps;
    }

    /** Runs a candidate, and returns whether it has become the best. */
    private boolean attempt(List<TracedStep> candidate) {
        tried.add(CandidateRun.withoutImpliedSteps(best.steps()));
        if (!hasBudget() || !tried.add(CandidateRun.withoutImpliedSteps(candidate))) {
            return false;
        }
        Trace trace = CandidateRun.trace(game, original.seed(), candidate);
        runs++;
        spent += FRAMES_PER_START + trace.frames();
        boolean better = trace.failsLike(original.failure()) && Trace.SIMPLEST_FIRST.compare(trace, best) < 0;
        if (better) {
            best = trace;
        }
        onProgress.accept(new Progress(best.steps().size(), runs, (int) Math.min(100, 100 * spent / budget)));
        return better;
    }

    private boolean hasBudget() {
        return spent < budget;
    }
}
