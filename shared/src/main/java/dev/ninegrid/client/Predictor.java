package dev.ninegrid.client;

import dev.ninegrid.move.Input;
import dev.ninegrid.move.Intent;
import dev.ninegrid.nav.NavMesh;
import dev.ninegrid.protocol.MoveCodec;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.world.Frames;
import dev.ninegrid.world.Position;
import io.netty.util.concurrent.EventExecutor;
import io.netty.util.concurrent.Future;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Runs the player's unit ahead of the server, on a copy that is only drawn, and squares it with what the server says. */
final class Predictor {
    private final EventExecutor loop;
    private final FrameClock clock;
    private final Grounds grounds;
    private final Inputs inputs;
    private final Stage stage;
    private final Consumer<ClientEvent> listener;
    private @Nullable Future<?> timer;
    private @Nullable Lead lead;
    private @Nullable Forecast confirmed;
    private @Nullable Forecast current;
    private @Nullable Glide glide;

    /** The frame that the drawing is on its way to: the current one, or the next if an input has changed that. */
    private long drawnFrame;

    private volatile @Nullable OwnUnit own;
    private volatile Corrections corrections = Corrections.NONE;

    Predictor(
            EventExecutor loop,
            FrameClock clock,
            Grounds grounds,
            Inputs inputs,
            Stage stage,
            Consumer<ClientEvent> listener) {
        this.loop = loop;
        this.clock = clock;
        this.grounds = grounds;
        this.inputs = inputs;
        this.stage = stage;
        this.listener = listener;
    }

    void start() {
        if (timer == null) {
            tick();
        }
    }

    void stop() {
        if (timer != null) {
            timer.cancel(false);
        }
        timer = null;
        lead = null;
        confirmed = null;
        suspend();
    }

    void restart() {
        if (timer != null) {
            stop();
            start();
        }
    }

    private void suspend() {
        current = null;
        glide = null;
        own = null;
    }

    private void tick() {
        long now = now();
        if (lead == null && clock.isSet()) {
            lead = new Lead(clock, now);
        }
        advance(now);
        long wait = lead == null ? Frames.PERIOD.toNanos() : lead.endOf(lead.frame()) - now;
        timer = loop.schedule(this::tick, wait, TimeUnit.NANOSECONDS);
    }

    private void advance(long now) {
        if (lead != null && lead.advance(now)) {
            drawnFrame = lead.frame();
            redraw(now);
        }
    }

    /** Gives the input its frame, sends it, and shows its effect at once. */
    void take(Input input) {
        long now = now();
        advance(now);
        if (lead == null) {
            inputs.offer(input);
            return;
        }
        inputs.offer(input.inFrame(frameFor(input.intent(), lead.frame() + 1)));
        drawnFrame = lead.frame() + 1;
        redraw(now);
    }

    /** Even the shortest tap of a key lasts one frame, since its drawing has begun. */
    private long frameFor(Intent intent, long nextFrame) {
        List<Input> earlier = inputs.unconfirmed();
        Input last = earlier.isEmpty() ? null : earlier.get(earlier.size() - 1);
        boolean endsTap = last != null
                && last.frame() == nextFrame
                && last.intent() instanceof Intent.Steer
                && intent instanceof Intent.Halt;
        return endsTap ? nextFrame + 1 : nextFrame;
    }

    private void redraw(long now) {
        Ground ground = grounds.current();
        if (lead == null || ground == null || confirmed == null || (current == null && !canBegin())) {
            suspend();
            return;
        }
        Forecast last = current;
        boolean rewound = last != null && last.frame() > lead.frame();
        current = (last == null || rewound ? confirmed : last).at(lead.frame(), inputs.unconfirmed(), ground);
        Position position = current.unit().position();
        Forecast drawn = current.at(drawnFrame, inputs.unconfirmed(), ground);
        Glide before = glide == null || rewound
                ? Glide.restingAt(glide == null ? drawnByView(now) : glide.at(now), now)
                        .corrected(now, position)
                : glide;
        if (last != null && rewound && !last.unit().position().equals(position)) {
            // The link has got much faster, and prediction was too far ahead for it.
            note(List.of(new Correction(
                    current.frame(), last.unit().position().distanceTo(position), Correction.Cause.RESYNC)));
        }
        show(drawn, before.toward(now, drawn.unit().position(), lead.endOf(drawnFrame)), ground.mesh());
    }

    /** Nobody knows in which frame the zone will carry out an input that names none. */
    private boolean canBegin() {
        return stage.view().isPresent()
                && inputs.unconfirmed().stream().allMatch(input -> input.frame() != Input.NEXT_FRAME);
    }

    private Position drawnByView(long now) {
        View view = stage.view().orElseThrow();
        return view.drawnAt(view.self(), now);
    }

    private void show(Forecast drawn, Glide way, NavMesh mesh) {
        glide = way;
        own = new OwnUnit(
                drawn.unit(), nanos -> way.at(nanos, mesh), drawn.drive().stamina(), true);
    }

    /** Takes a frame's header as it arrives, without waiting for the frame's turn. */
    void hear(Wire.Frame header) {
        long now = now();
        advance(now);
        int sequence = header.getInput().getSequence();
        boolean late = inputs.unconfirmed().stream()
                .anyMatch(input -> input.sequence() <= sequence
                        ? input.frame() < header.getNumber()
                        : input.frame() <= header.getNumber());
        inputs.confirm(sequence);
        if (timer == null || !header.hasOwn() || (confirmed != null && header.getNumber() <= confirmed.frame())) {
            return;
        }
        confirmed = new Forecast(
                header.getNumber(),
                MoveCodec.decodeUnit(header.getOwn()),
                MoveCodec.decodeDrive(header.getOwn()),
                sequence,
                null);
        Ground ground = grounds.current();
        Forecast predicted = current;
        if (predicted == null || ground == null || glide == null) {
            suspend();
            return;
        }
        current = confirmed.at(predicted.frame(), inputs.unconfirmed(), ground);
        Forecast drawn = current.at(drawnFrame, inputs.unconfirmed(), ground);
        Position target = drawn.unit().position();
        show(
                drawn,
                header.getOwn().getPlaced() ? Glide.restingAt(target, now) : glide.corrected(now, target),
                ground.mesh());
        note(correctionsBetween(predicted, current, header, late));
    }

    private void note(List<Correction> made) {
        corrections = corrections.afterCheck(made);
        made.forEach(correction -> listener.accept(new ClientEvent.Corrected(correction)));
    }

    private static List<Correction> correctionsBetween(
            Forecast predicted, Forecast actual, Wire.Frame header, boolean late) {
        var made = new ArrayList<Correction>();
        Position position = predicted.unit().position();
        int size = position.distanceTo(actual.unit().position());
        Forecast.Walk begun = predicted.walk();
        boolean refused = begun != null && !begun.refused() && isRefused(begun, actual, header.getInput());
        if (size > 0 && (header.getOwn().getKnocked() || !refused)) {
            made.add(new Correction(header.getNumber(), size, causeOf(header, late)));
        }
        if (begun != null && refused) {
            made.add(new Correction(
                    header.getNumber(), begun.start().distanceTo(position), Correction.Cause.REFUSED_INPUT));
        }
        return made;
    }

    private static boolean isRefused(Forecast.Walk begun, Forecast actual, Wire.InputResult result) {
        Forecast.Walk replayed = actual.walk();
        return replayed == null
                ? result.getRefused() && result.getSequence() >= begun.sequence()
                : replayed.refused() && replayed.sequence() == begun.sequence();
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
    Optional<OwnUnit> own() {
        return Optional.ofNullable(own);
    }

    Corrections corrections() {
        return corrections;
    }

    private long now() {
        return loop.ticker().nanoTime();
    }
}
