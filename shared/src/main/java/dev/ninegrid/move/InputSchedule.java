package dev.ninegrid.move;

import dev.ninegrid.nav.Route;
import dev.ninegrid.world.Unit;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Holds one player's inputs until their frames. It keeps one for each control and frame, however many come. */
public final class InputSchedule {
    private final Deque<Input> later = new ArrayDeque<>();
    private final Map<Intent.Control, Input> due = new EnumMap<>(Intent.Control.class);
    /** Nearly always, and a frame then need not look into the two above. */
    private boolean empty = true;

    private int lastDue;
    private InputAck ack;

    /** @param lastInput the last one that was dealt with before this schedule began, or 0 */
    public InputSchedule(int lastInput) {
        lastDue = lastInput;
        ack = new InputAck(lastInput, false, false);
    }

    /** Inputs keep their order: one meant for an earlier frame than the last waits for that. */
    public void add(Input input) {
        Input ordered = later.isEmpty()
                ? input
                : input.inFrame(Math.max(input.frame(), later.getLast().frame()));
        later.removeIf(ordered::replaces);
        later.add(ordered);
        empty = false;
    }

    /** Counts the inputs up to this one as dealt with, though they never came. Tells whether that is news. */
    public boolean skipTo(int sequence) {
        boolean skips = empty && sequence > lastDue;
        if (skips) {
            lastDue = sequence;
            ack = new InputAck(sequence, false, false);
        }
        return skips;
    }

    /** Those that have not been carried out, in order. */
    public List<Input> pending() {
        return Stream.concat(due.values().stream(), later.stream())
                .sorted(Comparator.comparingInt(Input::sequence))
                .toList();
    }

    public boolean isEmpty() {
        return empty;
    }

    /** The walk to a point that the frame is to begin, which needs a path search first. */
    public @Nullable Input walkDueIn(long frame) {
        if (empty) {
            return null;
        }
        release(frame);
        Input way = due.get(Intent.Control.MOVEMENT);
        return way != null && way.intent() instanceof Intent.WalkTo ? way : null;
    }

    /**
     * Hands the mover what is due, and tells whether there was anything.
     *
     * @param routes gives the path for a walk to a point, or null to keep it waiting
     */
    public boolean applyDue(long frame, Unit unit, UnitMover mover, Function<Input, @Nullable Route> routes) {
        release(frame);
        if (due.isEmpty() || !due.values().removeIf(input -> apply(input, unit, mover, routes))) {
            return false;
        }
        empty = due.isEmpty() && later.isEmpty();
        Input waiting = due.get(Intent.Control.MOVEMENT);
        ack = new InputAck(waiting == null ? lastDue : waiting.sequence() - 1, ack.partial(), ack.refused());
        return true;
    }

    public InputAck ack() {
        return ack;
    }

    private void release(long frame) {
        while (!later.isEmpty() && later.getFirst().frame() <= frame) {
            Input input = later.removeFirst();
            due.put(input.intent().control(), input);
            lastDue = input.sequence();
        }
    }

    private boolean apply(Input input, Unit unit, UnitMover mover, Function<Input, @Nullable Route> routes) {
        Intent intent = input.intent();
        if (intent instanceof Intent.Run run) {
            mover.run(run.on());
        } else if (intent instanceof Intent.Face face) {
            mover.face(face.facing());
        } else if (intent instanceof Intent.Steer steer) {
            mover.steer(steer.heading());
            recordOutcome(false, false);
        } else if (intent instanceof Intent.Halt || mover.isHeld(unit)) {
            mover.halt();
            recordOutcome(false, intent instanceof Intent.WalkTo);
        } else {
            Route route = routes.apply(input);
            if (route == null) {
                return false;
            }
            mover.walk(route.corners());
            recordOutcome(route.partial(), false);
        }
        return true;
    }

    private void recordOutcome(boolean partial, boolean refused) {
        ack = new InputAck(ack.sequence(), partial, refused);
    }
}
