package dev.ninegrid.simulation.world;

import dev.ninegrid.api.Unit;
import dev.ninegrid.server.zone.ZoneSimulation;
import dev.ninegrid.server.zone.entity.AttributeHolder;
import dev.ninegrid.server.zone.entity.Entity;

/**
 * A running hash of what happens in a world, for telling whether two runs are the same. It uses only hash codes that
 * the Java specification fixes: those of strings, boxes and maps of them.
 */
final class RunDigest {
    private static final long FNV_PRIME = 0x100000001b3L;

    private long hash;

    void add(String text) {
        add(text.hashCode());
    }

    void add(ZoneSimulation zone) {
        add(zone.frame());
        add(((AttributeHolder) zone.api()).ownValues().hashCode());
        for (Unit unit : zone.api().units()) {
            var entity = (Entity) unit;
            add(entity.id());
            add(entity.kind());
            add(entity.unit().position().x());
            add(entity.unit().position().y());
            add(entity.unit().facing());
            add(entity.ownValues().hashCode());
            add(entity.heldItems().hashCode());
        }
    }

    private void add(long value) {
        hash = Long.rotateLeft((hash ^ value) * FNV_PRIME, 29);
    }

    long value() {
        return hash;
    }
}
