package dev.ninegrid.server.zone.area;

import dev.ninegrid.nav.geometry.PlaneMath;
import dev.ninegrid.world.Position;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The triggers that one unit is inside. */
public final class AreaPresence {
    private static final long UNCHECKED = Long.MIN_VALUE;

    private List<Trigger> inside = List.of();

    /** Where the unit was when its triggers were last looked up. It is packed as {@link PlaneMath#point} does. */
    private long checkedAt = UNCHECKED;

    // A square that no trigger's boundary crosses, so that steps within it need no lookup. A negative clearance means
    // none.
    private int clearX;
    private int clearY;
    private int clearance = -1;

    /**
     * A point on a unit's path at which its triggers change.
     *
     * @param inside the triggers from that point on
     * @param walked false if the unit appeared there, by a spawn or a teleport
     */
    public record Transition(List<Trigger> inside, boolean walked) {}

    public List<Trigger> inside() {
        return inside;
    }

    public Stream<ZoneArea> areas() {
        return inside.stream().filter(ZoneArea.class::isInstance).map(ZoneArea.class::cast);
    }

    public boolean isCheckedAt(long point) {
        return point == checkedAt;
    }

    /** Takes a straight step if it is certain to cause no transition, and returns whether it is. */
    public boolean followIfClear(long from, long to) {
        boolean clear = from == checkedAt
                && Math.abs(PlaneMath.x(to) - clearX) <= clearance
                && Math.abs(PlaneMath.y(to) - clearY) <= clearance;
        if (clear) {
            checkedAt = to;
        }
        return clear;
    }

    /**
     * Finds the transitions along the path of the unit's last step, in order. The caller applies them.
     *
     * @param path empty if the unit has not walked
     * @param position where the unit is now
     */
    public List<Transition> follow(
            List<Position> path, Position position, TriggerIndex index, Predicate<Trigger> wanted) {
        var transitions = new ArrayList<Transition>();
        Position start = path.isEmpty() ? position : path.get(0);
        if (!isCheckedAt(PlaneMath.point(start))) {
            transitions.add(new Transition(index.at(start, wanted), false));
        }
        for (int leg = 1; leg < path.size(); leg++) {
            index.sweep(path.get(leg - 1), path.get(leg), wanted, covering -> {
                List<Trigger> last = transitions.isEmpty()
                        ? inside
                        : transitions.get(transitions.size() - 1).inside();
                if (!covering.equals(last)) {
                    transitions.add(new Transition(covering, true));
                }
            });
        }
        checkedAt = PlaneMath.point(position);
        clearX = position.x();
        clearY = position.y();
        boolean endsHere = !path.isEmpty() && path.get(path.size() - 1).equals(position);
        clearance = endsHere && transitions.isEmpty() ? index.clearance(position, wanted) : -1;
        return transitions;
    }

    public void setInside(List<Trigger> triggers) {
        inside = triggers;
        clearance = -1;
    }

    public void enter(ZoneArea area) {
        inside = Stream.<Trigger>concat(inside.stream(), Stream.of(area)).toList();
    }

    public void leave(ZoneArea area) {
        clearance = -1;
        inside = inside.stream().filter(other -> !other.equals(area)).toList();
    }

    /** Makes the next frame look the unit's triggers up again. */
    public void invalidate() {
        checkedAt = UNCHECKED;
        clearance = -1;
    }

    /**
     * Call after a reload. An area that has kept its id, class and name counts as the same area, so it causes no events
     * while the unit stays inside.
     */
    public void carryOverTo(AreaIndex areas) {
        invalidate();
        inside = areas().<Trigger>map(areas::successorOf).toList();
    }
}
