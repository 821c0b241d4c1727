package dev.ninegrid.client.sync;

import dev.ninegrid.client.SyncComparison;
import dev.ninegrid.client.SyncMode;
import dev.ninegrid.client.View;
import dev.ninegrid.client.net.ServerClock;
import dev.ninegrid.client.net.TrafficCounter;
import dev.ninegrid.client.status.MessageKind;
import dev.ninegrid.world.FrameRate;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.Unit;
import io.netty.util.concurrent.EventExecutor;
import io.netty.util.concurrent.Future;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.DoubleSummaryStatistics;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Queue;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Measures the error, delay and bandwidth of both sync modes. The true position of a unit is known only once its frame
 * arrives, so this class samples what each mode draws and scores the sample when frame sync, which is exact, has played
 * that frame.
 */
final class SyncModeComparer {
    /** Not a multiple of the frame or snapshot period, so that the samples cover every phase of both. */
    private static final long SAMPLE_NANOS = Duration.ofMillis(97).toNanos();

    private static final int SAMPLES_KEPT = 52;

    private final EventExecutor loop;
    private final ServerClock clock;
    private final TrafficCounter received;
    private final Future<?> timer;
    private final Queue<DrawSample> unscored = new ArrayDeque<>();
    private final Deque<ScoredSample> scoreds = new ArrayDeque<>();
    private @Nullable View frames;
    private @Nullable View state;

    private record DrawnState(View view, double progress, long bytes) {}

    private record DrawSample(long atNanos, double serverFrame, DrawnState frames, DrawnState state) {}

    private record ModeScore(long bytes, DoubleSummaryStatistics errors, double framesBehind) {}

    private record ScoredSample(long atNanos, ModeScore frames, ModeScore state) {}

    SyncModeComparer(EventExecutor loop, ServerClock clock, TrafficCounter received) {
        this.loop = loop;
        this.clock = clock;
        this.received = received;
        timer = loop.scheduleAtFixedRate(this::sample, SAMPLE_NANOS, SAMPLE_NANOS, TimeUnit.NANOSECONDS);
    }

    void stop() {
        timer.cancel(false);
    }

    synchronized void onView(View view) {
        if (view.sync() == SyncMode.STATE) {
            state = view;
            return;
        }
        frames = view;
        while (!unscored.isEmpty() && unscored.element().serverFrame() <= (double) view.frame()) {
            DrawSample sample = unscored.remove();
            double progress = Math.max(0, sample.serverFrame() - (double) (view.frame() - 1));
            scoreds.add(new ScoredSample(
                    sample.atNanos(), score(sample.frames(), view, progress), score(sample.state(), view, progress)));
            if (scoreds.size() > SAMPLES_KEPT) {
                scoreds.remove();
            }
        }
    }

    private synchronized void sample() {
        long now = loop.ticker().nanoTime();
        if (frames != null && state != null && clock.isSet()) {
            unscored.add(new DrawSample(
                    now,
                    clock.serverFrame(now),
                    new DrawnState(frames, frames.progress(now), received.of(MessageKind.FRAMES)),
                    new DrawnState(
                            state,
                            state.progress(now),
                            received.of(MessageKind.SNAPSHOTS) + received.of(MessageKind.EVENTS))));
        }
    }

    private static ModeScore score(DrawnState drawing, View exact, double progress) {
        var errors = new DoubleSummaryStatistics();
        for (Unit actual : exact.units()) {
            if (actual.isMoving() && actual.id() != exact.self().id()) {
                drawing.view()
                        .unit(actual.id())
                        .map(unit -> drawing.view().drawnPosition(unit, drawing.progress()))
                        .ifPresent(drawn -> errors.accept(drawn.distanceTo(exact.drawnPosition(actual, progress))));
            }
        }
        return new ModeScore(
                drawing.bytes(),
                errors,
                (double) (exact.frame() - drawing.view().frame()) + progress - drawing.progress());
    }

    /** Empty until there is something to show. Any thread may call it. */
    synchronized Optional<SyncComparison> comparison() {
        return frames == null || state == null || scoreds.size() < 2
                ? Optional.empty()
                : Optional.of(new SyncComparison(side(frames, ScoredSample::frames), side(state, ScoredSample::state)));
    }

    private SyncComparison.ModeResult side(View view, Function<ScoredSample, ModeScore> mode) {
        var errors = new DoubleSummaryStatistics();
        var behind = new DoubleSummaryStatistics();
        for (ScoredSample scored : scoreds) {
            errors.combine(mode.apply(scored).errors());
            behind.accept(mode.apply(scored).framesBehind());
        }
        long bytes = mode.apply(scoreds.getLast()).bytes()
                - mode.apply(scoreds.getFirst()).bytes();
        return new SyncComparison.ModeResult(
                view,
                bytes
                        * 1e9
                        / Math.max(
                                1,
                                scoreds.getLast().atNanos() - scoreds.getFirst().atNanos()),
                errors.getCount() == 0
                        ? OptionalDouble.empty()
                        : OptionalDouble.of(errors.getAverage() / Position.PER_TILE),
                Duration.ofNanos(Math.round(behind.getAverage() * FrameRate.PERIOD.toNanos())));
    }
}
