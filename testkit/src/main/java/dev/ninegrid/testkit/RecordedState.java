package dev.ninegrid.testkit;

import dev.ninegrid.api.Attribute;
import dev.ninegrid.api.Player;
import dev.ninegrid.api.Point;
import dev.ninegrid.api.Unit;
import dev.ninegrid.api.Zone;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * Gives a fresh zone of a {@link TestWorld} the state that a recording showed. Tests that are exported from a recording
 * without private state use it. No time passes in any of its methods.
 */
public final class RecordedState {
    private static final double SAME_PLACE = 0.01;

    private final Zone zone;
    private final Set<Integer> placed = new HashSet<>();

    private RecordedState(Zone zone) {
        this.zone = zone;
    }

    public static RecordedState of(Zone zone) {
        return new RecordedState(zone);
    }

    /**
     * Puts a unit at a point. If the zone has one of that kind and name that stands there or can walk, the nearest is
     * used, since it has the server-only attributes and timers that the recording lacks. Otherwise one is spawned.
     */
    public Unit place(String kind, String name, Point point) {
        Unit unit = zone.units().stream()
                .filter(one -> one.kind().equals(kind) && one.name().equals(name) && !placed.contains(one.id()))
                .filter(one -> one.speed() > 0 || one.position().distanceTo(point) < SAME_PLACE)
                .min(Comparator.comparingDouble(one -> one.position().distanceTo(point)))
                .orElseGet(() -> zone.spawn(kind, point, name));
        if (unit.position().distanceTo(point) >= SAME_PLACE) {
            unit.teleport(point);
        }
        placed.add(unit.id());
        return unit;
    }

    /** Removes the units in a rectangle, other than players and those that have been {@linkplain #place placed}. */
    public void removeOtherUnits(Point topLeft, Point bottomRight) {
        for (Unit unit : zone.units()) {
            Point at = unit.position();
            boolean inside = at.x() >= topLeft.x()
                    && at.x() <= bottomRight.x()
                    && at.y() >= topLeft.y()
                    && at.y() <= bottomRight.y();
            if (inside && !(unit instanceof Player) && !placed.contains(unit.id())) {
                unit.remove();
            }
        }
    }

    /**
     * Sets an attribute by its name.
     *
     * @param value an Integer, a Double, a Boolean or a String
     * @throws IllegalArgumentException if the rules declare no attribute of that name and type
     */
    public void set(Unit unit, String attribute, Object value) {
        if (value instanceof Integer integer) {
            unit.set(Attribute.integer(attribute, 0), integer);
        } else if (value instanceof Double decimal) {
            unit.set(Attribute.decimal(attribute, 0), decimal);
        } else if (value instanceof Boolean flag) {
            unit.set(Attribute.flag(attribute), flag);
        } else if (value instanceof String text) {
            unit.set(Attribute.text(attribute, ""), text);
        } else {
            throw new IllegalArgumentException(
                    "An attribute cannot be " + value + ". Give an Integer, a Double, a Boolean or a String.");
        }
    }

    /** Replaces all that a unit carries. */
    public void setItems(Unit unit, Map<String, Integer> items) {
        new TreeMap<>(unit.items()).forEach(unit::take);
        new TreeMap<>(items).forEach(unit::give);
    }
}
