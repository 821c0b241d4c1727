package dev.ninegrid.simulation.shrink;

import dev.ninegrid.api.Player;
import dev.ninegrid.api.Point;
import dev.ninegrid.api.Unit;
import dev.ninegrid.simulation.step.Outcome;
import dev.ninegrid.simulation.step.Step;
import dev.ninegrid.simulation.step.StepRunner;
import dev.ninegrid.simulation.step.Target;
import dev.ninegrid.simulation.world.SimulatedGame;
import dev.ninegrid.simulation.world.SimulatedPlayer;
import dev.ninegrid.world.FrameRate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * Runs a list from which steps were removed, and repairs what the removal broke.
 *
 * <p>Most steps depend on a few earlier ones: the player logged in, and went to that map. Plain delta debugging would
 * have to keep those by luck. Here the player logs in and travels when a step needs it, walks to a gem where it lies
 * now, and sells what they have now. The trace holds the steps as they really ran, so it needs no repair itself.
 */
final class CandidateRun {
    /** A failure that a timer causes may come a little after the last step. */
    private static final int FRAMES_AFTER_LAST_STEP = 3 * FrameRate.PER_SECOND;

    /** In tiles. A walk that ends this near to a unit was meant for it. */
    private static final double AT_UNIT = 0.25;

    private final StepRunner runner;
    private final List<TracedStep> done = new ArrayList<>();

    private CandidateRun(StepRunner runner) {
        this.runner = runner;
    }

    static Trace trace(SimulatedGame game, long seed, List<TracedStep> candidate) {
        try (var runner = new StepRunner(game, seed)) {
            var run = new CandidateRun(runner);
            candidate.stream().takeWhile(step -> runner.failure().isEmpty()).forEach(run::repairAndRun);
            run.run(new Step.Wait(FRAMES_AFTER_LAST_STEP));
            return new Trace(
                    List.copyOf(run.done),
                    runner.failure(),
                    run.done.stream().mapToLong(TracedStep::frames).sum());
        }
    }

    /** Leaves out each login and journey that the repair would put back, so that lists which run alike are equal. */
    static List<Step> withoutImpliedSteps(List<TracedStep> candidate) {
        return IntStream.range(0, candidate.size())
                .filter(index -> index + 1 == candidate.size()
                        || !isImplied(candidate.get(index).step(), candidate.get(index + 1)))
                .mapToObj(index -> candidate.get(index).step())
                .toList();
    }

    private static boolean isImplied(Step step, TracedStep next) {
        if (!(next.step() instanceof Step.ByPlayer own) || next.map().isEmpty()) {
            return false;
        }
        return step.equals(new Step.Join(own.player()))
                || (needsItsMap(next) && step.equals(new Step.Travel(own.player(), next.map())));
    }

    private void repairAndRun(TracedStep traced) {
        if (!(traced.step() instanceof Step.ByPlayer step) || traced.map().isEmpty()) {
            run(traced.step());
            return;
        }
        for (String name : traced.players()) {
            if (unitOf(name).isEmpty()) {
                run(new Step.Join(name));
            }
        }
        if (!needsItsMap(traced) || travel(step.player(), traced.map())) {
            run(unitOf(step.player()).map(player -> adapted(traced, player)).orElse(step));
        }
    }

    private static boolean needsItsMap(TracedStep traced) {
        return goalOf(traced.step()).isPresent()
                || traced.step() instanceof Step.Trade
                || !(traced.target() instanceof Target.None);
    }

    /** Returns whether the player is on that map afterwards. */
    private boolean travel(String name, String map) {
        if (!mapOf(name).equals(map)) {
            run(new Step.Travel(name, map));
        }
        return mapOf(name).equals(map);
    }

    private static Step adapted(TracedStep traced, Player player) {
        Step step = traced.step();
        Optional<Point> goal = goalOf(step);
        if (goal.isPresent() && !traced.goalKind().isEmpty()) {
            return player.zone().units().stream()
                    .filter(unit -> unit.kind().equals(traced.goalKind()))
                    .map(Unit::position)
                    .min(Comparator.comparingDouble(goal.get()::distanceTo))
                    .filter(moved -> moved.distanceTo(goal.get()) > AT_UNIT)
                    .<Step>map(moved -> step instanceof Step.Click
                            ? new Step.Click(player.name(), moved)
                            : new Step.WalkTo(player.name(), moved))
                    .orElse(step);
        }
        if (step instanceof Step.Sell sell && traced.wholeStack() && player.count(sell.item()) > 0) {
            return new Step.Sell(sell.player(), sell.item(), Math.toIntExact(player.count(sell.item())));
        }
        return step;
    }

    private void run(Step step) {
        Optional<Player> player = step instanceof Step.ByPlayer own ? unitOf(own.player()) : Optional.empty();
        String map = player.map(unit -> unit.zone().map()).orElse("");
        String goalKind = player.flatMap(unit -> goalOf(step).flatMap(goal -> kindAt(unit, goal)))
                .orElse("");
        boolean wholeStack = step instanceof Step.Sell sell
                && player.filter(unit -> unit.count(sell.item()) == sell.count())
                        .isPresent();
        Supplier<List<TracedStep>> pickups =
                player.map(unit -> watchPickups(unit, step)).orElse(List::of);
        Optional<Unit> target = player.flatMap(unit -> targetOf(unit, step));
        String name = player.map(Player::name).orElse("");
        List<Object> playerBefore = stateOf(player);
        List<Object> targetBefore = stateOf(target);
        long start = runner.world().frame();
        Outcome outcome = runner.run(step);
        if (outcome == Outcome.SKIPPED) {
            return;
        }
        // The downtime of a restart moves the clock, but no frames run in it.
        int frames = step instanceof Step.Restart ? 1 : (int) (runner.world().frame() - start);
        Step asRun = step instanceof Step.Wait ? new Step.Wait(frames) : step;
        List<TracedStep> pickedUp = pickups.get();
        boolean effective = !stateOf(target).equals(targetBefore)
                || (pickedUp.isEmpty() && !stateOf(unitOf(name)).equals(playerBefore));
        done.add(new TracedStep(
                asRun, map, goalKind, wholeStack, outcome == Outcome.REFUSED, effective, pickedUp, frames));
    }

    private static Optional<Unit> targetOf(Player player, Step step) {
        return TracedStep.of(step).target() instanceof Target.Nearest target
                ? player.zone().units().stream()
                        .filter(unit -> unit.kind().equals(target.kind()))
                        .min(Comparator.comparingDouble(unit -> unit.position().distanceTo(target.point())))
                : Optional.empty();
    }

    /** A unit's attributes, and a player's items and map. Empty if it is gone. */
    private List<Object> stateOf(Optional<? extends Unit> unit) {
        List<Object> state = new ArrayList<>();
        unit.filter(Unit::exists).ifPresent(found -> {
            runner.world().game().gameVersion().rules().attributes().forEach(one -> state.add(found.get(one)));
            if (found instanceof Player player) {
                state.add(Map.copyOf(player.items()));
                state.add(player.zone().map());
            }
        });
        return state;
    }

    /** Call before the step, and ask the result after it. */
    private Supplier<List<TracedStep>> watchPickups(Player player, Step step) {
        String name = player.name();
        String map = player.zone().map();
        Point from = player.position();
        Map<String, ?> items = Map.copyOf(player.items());
        String targetKind = TracedStep.of(step).target() instanceof Target.Nearest target ? target.kind() : "";
        Map<Unit, TracedStep> walks = new LinkedHashMap<>();
        player.zone().units().stream()
                .filter(unit -> !(unit instanceof Player)
                        && !unit.isMoving()
                        && !unit.kind().equals(targetKind))
                .sorted(Comparator.comparingDouble(unit -> unit.position().distanceTo(from)))
                .forEach(unit -> walks.put(unit, TracedStep.walkTo(name, map, unit.kind(), unit.position())));
        return () -> unitOf(name).filter(after -> !after.items().equals(items)).isEmpty()
                ? List.of()
                : walks.keySet().stream()
                        .filter(unit -> !unit.exists())
                        .map(walks::get)
                        .toList();
    }

    private static Optional<String> kindAt(Player player, Point goal) {
        return player.zone().near(goal, AT_UNIT).stream()
                .filter(unit -> !(unit instanceof Player))
                .map(Unit::kind)
                .findFirst();
    }

    private static Optional<Point> goalOf(Step step) {
        if (step instanceof Step.Click click) {
            return Optional.of(click.point());
        }
        return step instanceof Step.WalkTo walk ? Optional.of(walk.point()) : Optional.empty();
    }

    private String mapOf(String name) {
        return unitOf(name).map(unit -> unit.zone().map()).orElse("");
    }

    private Optional<Player> unitOf(String name) {
        return runner.world().player(name).filter(SimulatedPlayer::isOnline).map(SimulatedPlayer::unit);
    }
}
