package dev.ninegrid.server.zone.entity;

import dev.ninegrid.server.zone.movement.ZoneObstacles;
import dev.ninegrid.world.Position;
import java.util.LinkedHashSet;
import java.util.Set;

/**
 * Makes a zone's units react when the ground changes under or ahead of them: it moves out those that an obstacle has
 * covered, and has the walks that it cuts planned again.
 */
public final class ObstacleTracker {
    private final ZoneContext context;
    private final Set<Entity> reshaped = new LinkedHashSet<>();

    ObstacleTracker(ZoneContext context) {
        this.context = context;
    }

    /** Call when a reload has changed a unit's radius or box, or the map under it, so that it may no longer fit. */
    void noteReshaped(Entity entity) {
        reshaped.add(entity);
    }

    /**
     * Reacts to the net changes since the last call, so a wall that was added and removed again disturbs nobody. Call
     * outside a handler.
     *
     * @return whether anything has changed, in which case units may need path searches
     */
    public boolean settle() {
        ZoneObstacles.Changes changes = context.obstacles().takeChanges();
        if (changes.isEmpty() && reshaped.isEmpty()) {
            return false;
        }
        for (Entity entity : context.entities().all()) {
            if (entity.unit().isProjectile()) {
                continue;
            }
            if (!reshaped.isEmpty() && reshaped.contains(entity)) {
                refit(entity);
            } else if (changes.added().isEmpty() || !moveOutIfCovered(entity)) {
                entity.movement().obstaclesChanged(entity, changes);
            }
        }
        reshaped.clear();
        return true;
    }

    private void refit(Entity entity) {
        Position from = entity.unit().position();
        entity.displace(context.map().navigation().placement(entity.kindData(), from));
        moveOutIfCovered(entity);
    }

    private boolean moveOutIfCovered(Entity entity) {
        if (entity.kindData().isObstacle()
                || !entity.mesh().isBlocked(entity.unit().position())) {
            return false;
        }
        entity.displace(context.navigation().wayOut(entity));
        return true;
    }
}
