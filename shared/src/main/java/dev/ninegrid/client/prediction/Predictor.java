package dev.ninegrid.client.prediction;

import dev.ninegrid.client.ClientEvent;
import dev.ninegrid.client.Correction;
import dev.ninegrid.client.Corrections;
import dev.ninegrid.client.OwnUnit;
import dev.ninegrid.client.View;
import dev.ninegrid.client.net.InputSender;
import dev.ninegrid.client.net.ServerClock;
import dev.ninegrid.client.sync.ViewPublisher;
import dev.ninegrid.move.Input;
import dev.ninegrid.move.Intent;
import dev.ninegrid.nav.NavMesh;
import dev.ninegrid.protocol.MoveCodec;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.world.FrameRate;
import dev.ninegrid.world.Position;
import io.netty.util.concurrent.EventExecutor;
import io.netty.util.concurrent.Future;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Client-side prediction: runs a copy of the player's unit ahead of the server, and reconciles it with the server's
 * state. The copy is only drawn, and never changes the replica.
 */
public final class Predictor {
    private final EventExecutor loop;
    private final ServerClock clock;
    private final NavMeshCache navMeshes;
    private final InputSender inputSender;
    private final ViewPublisher publisher;
    private final Consumer<ClientEvent> listener;
    private @Nullable Future<?> timer;
    private @Nullable PredictionClock predictionClock;
    private @Nullable PredictedState confirmed;
    private @Nullable PredictedState current;
    private @Nullable ErrorSmoother smoother;

    /** The frame that the drawn position is moving toward: the current one, or the next after a new input. */
    private long drawnFrame;

    /** The frame of the last view that obstacles were taken from. */
    private long observedFrame;

    private volatile @Nullable OwnUnit own;
    private volatile Corrections corrections = Corrections.NONE;

    public Predictor(
            EventExecutor loop,
            ServerClock clock,
            NavMeshCache navMeshes,
            InputSender inputSender,
            ViewPublisher publisher,
            Consumer<ClientEvent> listener) {
        this.loop = loop;
        this.clock = clock;
        this.navMeshes = navMeshes;
        this.inputSender = inputSender;
        this.publisher = publisher;
        this.listener = listener;
    }

    public void start() {
        if (timer == null) {
            tick();
        }
    }

    public void stop() {
        if (timer != null) {
            timer.cancel(false);
        }
        timer = null;
        predictionClock = null;
        confirmed = null;
        suspend();
    }

    public void restart() {
        if (timer != null) {
            stop();
            start();
        }
    }

    private void suspend() {
        current = null;
        smoother = null;
        own = null;
    }

    private void tick() {
        long now = now();
        if (predictionClock == null && clock.isSet()) {
            predictionClock = new PredictionClock(clock, now);
        }
        advance(now);
        long wait = predictionClock == null
                ? FrameRate.PERIOD.toNanos()
                : predictionClock.endOf(predictionClock.frame()) - now;
        timer = loop.schedule(this::tick, wait, TimeUnit.NANOSECONDS);
    }

    private void advance(long now) {
        if (predictionClock != null && predictionClock.advance(now)) {
            drawnFrame = predictionClock.frame();
            redraw(now);
        }
    }

    /** Assigns the input its target frame, sends it, and shows its effect immediately. */
    public void submit(Input input) {
        long now = now();
        advance(now);
        if (predictionClock == null) {
            inputSender.offer(input);
            return;
        }
        inputSender.offer(input.inFrame(frameFor(input.intent(), predictionClock.frame() + 1)));
        drawnFrame = predictionClock.frame() + 1;
        redraw(now);
    }

    /** Even the shortest key press lasts one frame, because its movement is already being drawn. */
    private long frameFor(Intent intent, long nextFrame) {
        List<Input> earlier = inputSender.unconfirmed();
        Input last = earlier.isEmpty() ? null : earlier.get(earlier.size() - 1);
        boolean endsTap = last != null
                && last.frame() == nextFrame
                && last.intent() instanceof Intent.Steer
                && intent instanceof Intent.Halt;
        return endsTap ? nextFrame + 1 : nextFrame;
    }

    private void redraw(long now) {
        PredictionMap predictionMap = navMeshes.current();
        if (predictionClock == null || predictionMap == null || confirmed == null || (current == null && !canBegin())) {
            suspend();
            return;
        }
        PredictedState last = current;
        boolean rewound = last != null && last.frame() > predictionClock.frame();
        current = (last == null || rewound ? confirmed : last)
                .at(predictionClock.frame(), inputSender.unconfirmed(), predictionMap);
        Position position = current.unit().position();
        PredictedState drawn = current.at(drawnFrame, inputSender.unconfirmed(), predictionMap);
        ErrorSmoother before = smoother == null || rewound
                ? ErrorSmoother.restingAt(smoother == null ? drawnByView(now) : smoother.at(now), now)
                        .corrected(now, position)
                : smoother;
        if (last != null && rewound && !last.unit().position().equals(position)) {
            // The latency has dropped sharply, so prediction was too far ahead.
            note(List.of(new Correction(
                    current.frame(), last.unit().position().distanceTo(position), Correction.Cause.RESYNC)));
        }
        show(
                drawn,
                before.toward(now, drawn.unit().position(), predictionClock.endOf(drawnFrame)),
                predictionMap.mesh());
    }

    /** Prediction cannot start while an input without a target frame is pending, since its frame is unknown. */
    private boolean canBegin() {
        return publisher.view().isPresent()
                && inputSender.unconfirmed().stream().allMatch(input -> input.frame() != Input.NEXT_FRAME);
    }

    private Position drawnByView(long now) {
        View view = publisher.view().orElseThrow();
        return view.drawnAt(view.self(), now);
    }

    private void show(PredictedState drawn, ErrorSmoother smoothed, NavMesh mesh) {
        smoother = smoothed;
        own = new OwnUnit(
                drawn.unit(),
                nanos -> smoothed.at(nanos, mesh),
                drawn.movementState().stamina(),
                drawn.frame());
    }

    /** Reconciles with a frame's header as soon as it arrives, without waiting for the frame to be played. */
    public void reconcile(Wire.Frame header) {
        long now = now();
        advance(now);
        int sequence = header.getInput().getSequence();
        boolean late = inputSender.unconfirmed().stream()
                .anyMatch(input -> input.sequence() <= sequence
                        ? input.frame() < header.getNumber()
                        : input.frame() <= header.getNumber());
        inputSender.confirm(sequence);
        if (timer == null || !header.hasOwn() || (confirmed != null && header.getNumber() <= confirmed.frame())) {
            return;
        }
        confirmed = new PredictedState(
                header.getNumber(),
                MoveCodec.decodeUnit(header.getOwn()),
                MoveCodec.decodeDrive(header.getOwn()),
                sequence,
                null);
        PredictionMap predictionMap = navMeshes.current();
        PredictedState predicted = current;
        if (predicted == null || predictionMap == null || smoother == null) {
            suspend();
            return;
        }
        current = confirmed.at(predicted.frame(), inputSender.unconfirmed(), predictionMap);
        PredictedState drawn = current.at(drawnFrame, inputSender.unconfirmed(), predictionMap);
        Position target = drawn.unit().position();
        show(
                drawn,
                header.getOwn().getPlaced() ? ErrorSmoother.restingAt(target, now) : smoother.corrected(now, target),
                predictionMap.mesh());
        note(correctionsBetween(predicted, current, header, late));
    }

    /**
     * Takes the obstacles from a view. If a change of them affects the player, the server has sent the player's state
     * with that frame. That state was reconciled on arrival, among the old obstacles, so it is replayed again now.
     */
    public void observe(View view) {
        long before = observedFrame;
        observedFrame = view.frame();
        if (timer == null || !navMeshes.updateObstacles(view) || confirmed == null || confirmed.frame() <= before) {
            return;
        }
        PredictionMap predictionMap = navMeshes.current();
        PredictedState predicted = current;
        if (predicted == null || predictionMap == null || smoother == null) {
            return;
        }
        current = confirmed.at(predicted.frame(), inputSender.unconfirmed(), predictionMap);
        PredictedState drawn = current.at(drawnFrame, inputSender.unconfirmed(), predictionMap);
        show(drawn, smoother.corrected(now(), drawn.unit().position()), predictionMap.mesh());
        int size = predicted.unit().position().distanceTo(current.unit().position());
        if (size > 0) {
            note(List.of(new Correction(view.frame(), size, Correction.Cause.RULES)));
        }
    }

    private void note(List<Correction> found) {
        corrections = corrections.afterCheck(found);
        found.forEach(correction -> listener.accept(new ClientEvent.Corrected(correction)));
    }

    private static List<Correction> correctionsBetween(
            PredictedState predicted, PredictedState actual, Wire.Frame header, boolean late) {
        var found = new ArrayList<Correction>();
        Position position = predicted.unit().position();
        int size = position.distanceTo(actual.unit().position());
        PredictedState.PredictedWalk predictedWalk = predicted.walk();
        boolean refused = predictedWalk != null
                && !predictedWalk.refused()
                && isRefused(predictedWalk, actual, header.getInput());
        if (size > 0 && (header.getOwn().getKnocked() || !refused)) {
            found.add(new Correction(header.getNumber(), size, causeOf(header, late)));
        }
        if (predictedWalk != null && refused) {
            found.add(new Correction(
                    header.getNumber(), predictedWalk.start().distanceTo(position), Correction.Cause.REFUSED_INPUT));
        }
        return found;
    }

    private static boolean isRefused(
            PredictedState.PredictedWalk predictedWalk, PredictedState actual, Wire.InputResult result) {
        PredictedState.PredictedWalk replayed = actual.walk();
        return replayed == null
                ? result.getRefused() && result.getSequence() >= predictedWalk.sequence()
                : replayed.refused() && replayed.sequence() == predictedWalk.sequence();
    }

    private static Correction.Cause causeOf(Wire.Frame header, boolean late) {
        if (header.getOwn().getKnocked()) {
            return Correction.Cause.KNOCKBACK;
        }
        if (header.getOwn().getRuled()) {
            return Correction.Cause.RULES;
        }
        return late && !header.hasEpoch() ? Correction.Cause.LATE_INPUT : Correction.Cause.RESYNC;
    }

    /** Empty unless it is predicting. Any thread may call it. */
    public Optional<OwnUnit> own() {
        return Optional.ofNullable(own);
    }

    public Corrections corrections() {
        return corrections;
    }

    private long now() {
        return loop.ticker().nanoTime();
    }
}
