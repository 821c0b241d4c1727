package dev.ninegrid.server.zone.entity;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Records which saved units, and whether the zone's own state, have changed since the last commit. Each player carries
 * a flag of its own instead.
 *
 * <p>A rollback leaves its marks in place, which costs a needless write at most.
 */
public final class ChangeTracker {
    private final Set<Entity> changed = new LinkedHashSet<>();
    private final Set<Entity> moved = new LinkedHashSet<>();
    private boolean zoneHasChanged;

    ChangeTracker() {}

    public void markChanged(Entity unit) {
        changed.add(unit);
    }

    /** Nothing depends on where a unit has walked, so a move can wait for the next periodic save. */
    void markMoved(Entity unit) {
        moved.add(unit);
    }

    void markZoneChanged() {
        zoneHasChanged = true;
    }

    public void unmark(Entity unit) {
        changed.remove(unit);
        moved.remove(unit);
    }

    /** Returns the changed units and clears their marks. Units that have only walked are included on request. */
    public List<Entity> takeUnits(boolean withMoves) {
        if (withMoves) {
            changed.addAll(moved);
            moved.clear();
        }
        List<Entity> taken = List.copyOf(changed);
        changed.clear();
        return taken;
    }

    /** Returns whether the zone's own state has changed, and clears that mark. */
    public boolean takeZoneChange() {
        boolean taken = zoneHasChanged;
        zoneHasChanged = false;
        return taken;
    }
}
