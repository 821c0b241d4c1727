package dev.ninegrid.simulation.step;

import dev.ninegrid.api.Refusal;
import dev.ninegrid.game.GameException;
import dev.ninegrid.server.game.rules.HandlerId;
import dev.ninegrid.server.zone.debug.RecordingConfig;
import dev.ninegrid.simulation.world.Failure;
import dev.ninegrid.simulation.world.FailureError;
import dev.ninegrid.simulation.world.SimulatedGame;
import dev.ninegrid.simulation.world.SimulatedPlayer;
import dev.ninegrid.simulation.world.SimulatedWorld;
import dev.ninegrid.simulation.world.WorldOptions;
import dev.ninegrid.world.FrameRate;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Runs steps in a new simulated world, until a check fails. The same game, seed and steps give the same run. */
public final class StepRunner implements AutoCloseable {
    private final SimulatedWorld world;
    private final boolean records;
    private @Nullable Failure failure;

    /** Starts a world whose zones draw their random numbers from the seed. */
    public StepRunner(SimulatedGame game, long seed) {
        this(game, seed, RecordingConfig.NONE);
    }

    public StepRunner(SimulatedGame game, long seed, RecordingConfig recordings) {
        this(game, seed, recordings, handler -> {});
    }

    /** Starts a world that tells {@code coverage} of each call of a handler, just before it. */
    public StepRunner(SimulatedGame game, long seed, RecordingConfig recordings, Consumer<HandlerId> coverage) {
        world = new SimulatedWorld(game, new WorldOptions(seed, true, false, true, recordings, coverage));
        records = recordings.folder() != null;
        guarded(() -> {
            world.settle();
            return true;
        });
    }

    /** Runs the steps in a world of their own, and returns the first failure. */
    public static Optional<Failure> failureOf(SimulatedGame game, long seed, List<? extends Step> steps) {
        try (var runner = new StepRunner(game, seed)) {
            steps.forEach(runner::run);
            return runner.failure();
        }
    }

    /** For reading only. A change that no step makes could not be repeated. */
    public SimulatedWorld world() {
        return world;
    }

    /** The first failure, which may be of the zones' start. Every step after it is skipped. */
    public Optional<Failure> failure() {
        return Optional.ofNullable(failure);
    }

    public Outcome run(Step step) {
        return failure != null ? Outcome.SKIPPED : guarded(() -> apply(step));
    }

    /** Runs frames even after a failure, as for a recording that is to show its effects. Further failures are ignored. */
    public void runOn(int frames) {
        for (int done = 0; done < frames; done++) {
            guarded(() -> apply(new Step.Wait(1)));
        }
    }

    private Outcome guarded(BooleanSupplier step) {
        long before = world.frame();
        try {
            return step.getAsBoolean() ? Outcome.DONE : Outcome.SKIPPED;
        } catch (Refusal refused) {
            return world.frame() == before ? Outcome.SKIPPED : Outcome.REFUSED;
        } catch (FailureError failed) {
            return fail(failed.failure());
        } catch (RuntimeException | AssertionError fault) {
            // The game's code runs outside a handler only when it is loaded.
            boolean isOfGame = fault.getCause() instanceof GameException;
            return fail(new Failure(
                    isOfGame ? Failure.Kind.HANDLER : Failure.Kind.ENGINE,
                    Failure.signatureOf(fault, frame -> frame.getModuleName() == null),
                    isOfGame ? String.valueOf(fault.getMessage()) : "Ninegrid itself has failed: " + fault,
                    world.frame(),
                    0,
                    fault));
        }
    }

    private Outcome fail(Failure found) {
        failure = Objects.requireNonNullElse(failure, found);
        return Outcome.FAILED;
    }

    /** Returns whether the step applies. */
    private boolean apply(Step step) {
        if (step instanceof Step.ByPlayer own) {
            return new PlayerStepRunner(world).apply(own);
        } else if (step instanceof Step.Party party) {
            List<String> online = party.players().stream()
                    .distinct()
                    .filter(name ->
                            world.player(name).filter(SimulatedPlayer::isOnline).isPresent())
                    .toList();
            if (online.isEmpty()) {
                return false;
            }
            world.party(online);
        } else if (step instanceof Step.Wait wait) {
            world.advance(wait.frames());
        } else if (step instanceof Step.Restart restart) {
            world.restartAfter(Duration.ofSeconds(restart.downtimeSeconds()));
        } else if (step instanceof Step.DelayCommits delay) {
            world.delayCommits(FrameRate.PERIOD.multipliedBy(delay.frames()));
        } else if (step instanceof Step.Crash crash) {
            world.crash(crash.commitsThatLand());
        } else {
            world.reload();
        }
        return true;
    }

    /** Completes the zones' recordings, if there are any. What fails while the zones stop does not count. */
    @Override
    public void close() {
        if (records) {
            Failure before = failure;
            guarded(() -> {
                world.stop();
                return true;
            });
            failure = before;
        }
    }
}
