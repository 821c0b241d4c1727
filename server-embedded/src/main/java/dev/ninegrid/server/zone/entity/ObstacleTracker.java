package dev.ninegrid.server.zone.entity;

import dev.ninegrid.server.zone.movement.ZoneObstacles;
import dev.ninegrid.world.Bounds;
import dev.ninegrid.world.Position;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Makes a zone's units react when the ground changes under or ahead of them: it moves out those that an obstacle has
 * covered, and has the walks that it cuts planned again.
 */
public final class ObstacleTracker {
    private static final int MAX_BOXES_TO_COMPARE = 32;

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
     * @param onAffected is given each unit that may now need a path search
     * @return whether anything has changed
     */
    public boolean settle(Consumer<Entity> onAffected) {
        ZoneObstacles.Changes changes = context.obstacles().takeChanges();
        if (changes.isEmpty() && reshaped.isEmpty()) {
            return false;
        }
        int mapRadius = context.map().mesh().radius();
        for (Entity entity : context.entities().all()) {
            boolean isReshaped = !reshaped.isEmpty() && reshaped.contains(entity);
            if ((!isReshaped && isClearOf(changes.added(), entity, mapRadius))
                    || entity.unit().isProjectile()) {
                continue;
            }
            if (isReshaped) {
                refit(entity);
            } else if (changes.added().isEmpty() || !moveOutIfCovered(entity)) {
                entity.movement().obstaclesChanged(entity, changes);
            }
            onAffected.accept(entity);
        }
        reshaped.clear();
        return true;
    }

    /** Rules out most units by comparing coordinates, which costs far less than asking the navmesh. */
    private static boolean isClearOf(List<Bounds> added, Entity entity, int mapRadius) {
        if (!entity.movement().hasSentWholeWalk() || added.size() > MAX_BOXES_TO_COMPARE) {
            return false;
        }
        int margin = 2 * Math.max(entity.radius(), mapRadius) + Position.PER_TILE;
        for (int i = 0; i < added.size(); i++) {
            if (entity.aoiEntry().mayComeNear(added.get(i), margin)) {
                return false;
            }
        }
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
