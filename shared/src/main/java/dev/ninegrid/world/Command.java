package dev.ninegrid.world;

import dev.ninegrid.Internal;
import java.util.HashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An order that the server and every viewer apply to one unit in the same frame. */
@Internal
public sealed interface Command {
    int unitId();

    Unit applyTo(Unit unit);

    /** Starts a walk from the unit's position, replacing any walk in progress. */
    record Walk(int unitId, List<Position> waypoints, int speed) implements Command {
        public Walk {
            waypoints = List.copyOf(waypoints);
            if (waypoints.isEmpty() || speed <= 0) {
                throw new IllegalArgumentException(
                        "Walk for unit " + unitId + " needs a waypoint and a positive speed; use Stop to halt it.");
            }
        }

        @Override
        public Unit applyTo(Unit unit) {
            Position start = unit.position();
            return unit.moved(
                    start,
                    Facing.toward(start, waypoints.get(0), unit.facing()),
                    new Motion(start, waypoints, speed, 0));
        }
    }

    /** Adds waypoints to the end of a walk. A standing unit ignores it. */
    record Extend(int unitId, List<Position> waypoints) implements Command {
        public Extend {
            waypoints = List.copyOf(waypoints);
        }

        @Override
        public Unit applyTo(Unit unit) {
            Motion motion = unit.motion();
            return motion == null ? unit : unit.moved(unit.position(), unit.facing(), motion.followedBy(waypoints));
        }
    }

    record Stop(int unitId) implements Command {
        @Override
        public Unit applyTo(Unit unit) {
            return unit.moved(unit.position(), unit.facing(), null);
        }
    }

    /** Knocks a unit back, replacing any walk in progress. */
    record Push(int unitId, List<Position> waypoints, int speed) implements Command {
        public Push {
            waypoints = List.copyOf(waypoints);
        }

        @Override
        public Unit applyTo(Unit unit) {
            return unit.moved(unit.position(), unit.facing(), new Motion(unit.position(), waypoints, speed, 0, true));
        }
    }

    /** Changes the speed of a walk. A standing unit ignores it. */
    record Pace(int unitId, int speed) implements Command {
        @Override
        public Unit applyTo(Unit unit) {
            Motion motion = unit.motion();
            return motion == null ? unit : unit.moved(unit.position(), unit.facing(), motion.atSpeed(speed));
        }
    }

    /** Marks a unit as away, or as back. */
    record Away(int unitId, boolean away) implements Command {
        @Override
        public Unit applyTo(Unit unit) {
            return unit.withAway(away);
        }
    }

    /** Turns a unit. A walking unit faces along its path again after the next step. */
    record Face(int unitId, int facing) implements Command {
        @Override
        public Unit applyTo(Unit unit) {
            return unit.moved(unit.position(), facing, unit.motion());
        }
    }

    /** Teleports a unit, and stops it. */
    record Place(int unitId, Position position) implements Command {
        @Override
        public Unit applyTo(Unit unit) {
            return unit.moved(position, unit.facing(), null);
        }
    }

    /** Sets a public attribute, or with null removes it. */
    record Assign(int unitId, String name, @Nullable Object value) implements Command {
        @Override
        public Unit applyTo(Unit unit) {
            var attributes = new HashMap<>(unit.attributes());
            attributes.compute(name, (same, before) -> value);
            return unit.withAttributes(attributes);
        }
    }

    /** A one-shot event, which changes nothing. With an empty effect, the unit says the text. */
    record Show(int unitId, String effect, String text) implements Command {
        @Override
        public Unit applyTo(Unit unit) {
            return unit;
        }
    }
}
