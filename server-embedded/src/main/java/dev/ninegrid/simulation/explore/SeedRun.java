package dev.ninegrid.simulation.explore;

import dev.ninegrid.server.game.rules.HandlerDispatcher;
import dev.ninegrid.server.game.rules.HandlerId;
import dev.ninegrid.server.watchdog.HealthProblem;
import dev.ninegrid.server.zone.debug.RecordingConfig;
import dev.ninegrid.simulation.step.Outcome;
import dev.ninegrid.simulation.step.Step;
import dev.ninegrid.simulation.step.StepRunner;
import dev.ninegrid.simulation.world.Failure;
import dev.ninegrid.simulation.world.SimulatedGame;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One seed's run in a world of its own. Another thread may watch it, and describe it if it hangs. */
final class SeedRun implements Callable<SeedResult> {
    private final SimulatedGame game;
    private final long seed;
    private final RunSettings settings;
    private final ConcurrentLinkedDeque<Step> steps = new ConcurrentLinkedDeque<>();
    private final Set<HandlerId> reached = ConcurrentHashMap.newKeySet();
    private final AtomicLong heartbeat = new AtomicLong();
    private final AtomicReference<@Nullable HandlerId> lastHandler = new AtomicReference<>();
    private volatile @Nullable Thread thread;
    private final AtomicLong frames = new AtomicLong();
    private volatile boolean cancelled;

    SeedRun(SimulatedGame game, long seed, RunSettings settings) {
        this.game = game;
        this.seed = seed;
        this.settings = settings;
    }

    @Override
    public SeedResult call() {
        thread = Thread.currentThread();
        try (var runner = new StepRunner(game, seed, RecordingConfig.NONE, this::handlerCalled)) {
            if (runner.failure().isEmpty()) {
                new Explorer(runner.world(), step -> run(runner, step), seed, settings).play();
            }
            long digest = runner.failure().isEmpty()
                    ? HexFormat.fromHexDigitsToLong(runner.world().digest())
                    : 0;
            return new SeedResult(seed, List.copyOf(steps), frames(), digest, reached, runner.failure(), false);
        }
    }

    private Outcome run(StepRunner runner, Step step) {
        if (cancelled) {
            return Outcome.FAILED;
        }
        steps.add(step);
        long before = runner.world().frame();
        Outcome outcome = runner.run(step);
        if (outcome == Outcome.SKIPPED) {
            steps.removeLast();
        }
        // The downtime of a restart is not play.
        frames.addAndGet(step instanceof Step.Restart ? 0 : runner.world().frame() - before);
        heartbeat.incrementAndGet();
        return outcome;
    }

    private void handlerCalled(HandlerId handler) {
        lastHandler.setRelease(handler);
        // Thousands of calls in each second of play come here, and a read takes no lock.
        if (!reached.contains(handler)) {
            reached.add(handler);
        }
        heartbeat.setRelease(heartbeat.getPlain() + 1);
    }

    long seed() {
        return seed;
    }

    /** The frames played so far. */
    long frames() {
        return frames.get();
    }

    /** The handlers called so far. */
    Set<HandlerId> reached() {
        return Set.copyOf(reached);
    }

    /** Rises with each step and each call of a handler. */
    long heartbeat() {
        return heartbeat.get();
    }

    /** Ends the run after its present step. */
    void cancel() {
        cancelled = true;
    }

    boolean isInHandler() {
        Thread running = thread;
        return running != null
                && lastHandler.get() != null
                && Stream.of(running.getStackTrace())
                        .anyMatch(frame -> frame.getClassName().equals(HandlerDispatcher.class.getName()));
    }

    /** The result of a run that has made no progress for that long. */
    SeedResult asHung(Duration stalled) {
        boolean inHandler = isInHandler();
        String what = inHandler ? "The handler of " + lastHandler.get() : "A step";
        String advice = inHandler
                ? "Look for an endless loop, or move slow work to zone.async."
                : "Look for work of zone.async that never ends.";
        Thread running = thread;
        var failure = new Failure(
                inHandler ? Failure.Kind.HANDLER : Failure.Kind.ENGINE,
                "hang " + (inHandler ? Objects.toString(lastHandler.get()) : ""),
                "%s has not returned for %d s. %s".formatted(what, stalled.toSeconds(), advice),
                frames(),
                0,
                running == null ? null : HealthProblem.stackOf(running));
        return new SeedResult(seed, List.copyOf(steps), frames(), 0, reached(), Optional.of(failure), true);
    }
}
