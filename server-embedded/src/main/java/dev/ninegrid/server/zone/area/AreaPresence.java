package dev.ninegrid.server.zone.area;

import dev.ninegrid.world.Position;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The triggers that one unit is inside. */
public final class AreaPresence {
    private List<Trigger> inside = List.of();

    /** Where the unit was when its triggers were last looked up. Null forces a new lookup. */
    private @Nullable Position checkedAt;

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

    public boolean isCheckedAt(Position position) {
        return position.equals(checkedAt);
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
        if (!isCheckedAt(start)) {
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
        checkedAt = position;
        return transitions;
    }

    public void setInside(List<Trigger> triggers) {
        inside = triggers;
    }

    public void enter(ZoneArea area) {
        inside = Stream.<Trigger>concat(inside.stream(), Stream.of(area)).toList();
    }

    public void leave(ZoneArea area) {
        inside = inside.stream().filter(other -> !other.equals(area)).toList();
    }

    /** Makes the next frame look the unit's triggers up again. */
    public void invalidate() {
        checkedAt = null;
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
