package dev.ninegrid.world;

import dev.ninegrid.Internal;
import java.util.Map;

/** Hashes a cell's units, so that a client can check that its state matches the server's. */
@Internal
public final class CellChecksum {
    private static final int SEED = 0x811C9DC5;
    private static final int MULTIPLIER = 0x9E3779B1;

    private CellChecksum() {}

    /** Adds the units' hashes, so their order does not matter. With an exclusive or, two equal errors would cancel. */
    public static int of(Iterable<Unit> units) {
        int sum = 0;
        for (Unit unit : units) {
            sum += of(unit);
        }
        return sum;
    }

    public static int of(Unit unit) {
        Motion motion = unit.motion();
        return of(unit, unit.position().x(), unit.position().y(), motion == null ? 0 : motion.travelled());
    }

    /** The hash that the unit has once it has moved on to another point of its current leg. */
    public static int of(Unit unit, int x, int y, int travelled) {
        int hash = mix(SEED, unit.id());
        hash = mix(hash, unit.name().hashCode());
        hash = mix(hash, unit.look());
        hash = mix(mix(hash, x), y);
        hash = mix(hash, unit.facing());
        Motion motion = unit.motion();
        if (motion != null) {
            hash = mix(mix(mix(hash, motion.from()), motion.speed()), travelled);
            for (int i = 0; i < motion.waypoints().size(); i++) {
                hash = mix(hash, motion.waypoints().get(i));
            }
            if (motion.pushed()) {
                hash = mix(hash, 1);
            }
        }
        if (!unit.isPlayer()) {
            hash = mix(hash, unit.kind().hashCode());
        }
        hash += unit.attributes().isEmpty() ? 0 : hashOf(unit.attributes());
        return unit.away() ? mix(hash, 2) : hash;
    }

    private static int hashOf(Map<String, Object> attributes) {
        int sum = 0;
        for (Map.Entry<String, Object> attribute : attributes.entrySet()) {
            sum += mix(
                    mix(SEED, attribute.getKey().hashCode()),
                    attribute.getValue().hashCode());
        }
        return sum;
    }

    private static int mix(int hash, Position position) {
        return mix(mix(hash, position.x()), position.y());
    }

    private static int mix(int hash, int value) {
        int product = (hash ^ value) * MULTIPLIER;
        return product ^ (product >>> 15);
    }
}
