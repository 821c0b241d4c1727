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

/**
 * Holds one player's inputs until the frames in which they are due. It keeps at most one input for each control and
 * frame, however many arrive.
 */
public final class InputSchedule {
    private final Deque<Input> later = new ArrayDeque<>();
    private final Map<Intent.Control, Input> due = new EnumMap<>(Intent.Control.class);
    /** Whether both collections above are empty. They usually are, and a frame then does not need to touch them. */
    private boolean empty = true;

    private int lastDue;
    private InputAck ack;

    /** @param lastInput the sequence number of the last input handled before this schedule was created, or 0 */
    public InputSchedule(int lastInput) {
        lastDue = lastInput;
        ack = new InputAck(lastInput, false, false);
    }

    /**
     * Adds an input. Inputs keep their order, so one that is due before the previous input is delayed to that input's
     * frame.
     */
    public void add(Input input) {
        Input ordered = later.isEmpty()
                ? input
                : input.inFrame(Math.max(input.frame(), later.getLast().frame()));
        later.removeIf(ordered::replaces);
        later.add(ordered);
        empty = false;
    }

    /**
     * Marks the inputs up to this sequence number as handled, although they never arrived. Returns whether that changed
     * anything.
     */
    public boolean skipTo(int sequence) {
        boolean skips = empty && sequence > lastDue;
        if (skips) {
            lastDue = sequence;
            ack = new InputAck(sequence, false, false);
        }
        return skips;
    }

    /** The inputs that have not been applied yet, in order. */
    public List<Input> pending() {
        return Stream.concat(due.values().stream(), later.stream())
                .sorted(Comparator.comparingInt(Input::sequence))
                .toList();
    }

    /** Whether an input is waiting that will replace the unit's walk. */
    public boolean hasMovement() {
        return !empty && pending().stream().anyMatch(input -> input.intent().control() == Intent.Control.MOVEMENT);
    }

    public boolean isEmpty() {
        return empty;
    }

    /** Returns the walk-to input that is due in this frame, if any. It needs a path search before it can be applied. */
    public @Nullable Input walkDueIn(long frame) {
        if (empty) {
            return null;
        }
        release(frame);
        Input movement = due.get(Intent.Control.MOVEMENT);
        return movement != null && movement.intent() instanceof Intent.WalkTo ? movement : null;
    }

    /**
     * Passes the inputs that are due to the mover, and returns whether any was applied.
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
