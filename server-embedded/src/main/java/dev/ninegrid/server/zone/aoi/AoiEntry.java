package dev.ninegrid.server.zone.aoi;

import dev.ninegrid.world.Position;
import dev.ninegrid.world.Unit;
import java.util.List;

/**
 * One unit's entry in the {@link AoiGrid}. The unit's entity keeps a reference to it, so that a frame needs no lookups
 * by id.
 */
public final class AoiEntry {
    private Unit unit;
    private AoiLayer layer;
    private boolean arriving = true;
    private boolean teleported;
    private long lastRestFrame = Integer.MIN_VALUE;
    private List<Position> path = List.of();

    AoiEntry(Unit unit, AoiLayer layer) {
        this.unit = unit;
        this.layer = layer;
    }

    AoiLayer layer() {
        return layer;
    }

    void setLayer(AoiLayer next) {
        layer = next;
    }

    public Unit unit() {
        return unit;
    }

    /**
     * Replaces the state and tells no viewer. Outside the grid, use it only to apply a command ahead of issuing it, or
     * to undo that.
     */
    public void setUnit(Unit state) {
        unit = state;
    }

    /**
     * Where the last step began, the corners that it passed, and where it ended. Empty if the unit stood still, or
     * after {@link #takePath}.
     */
    public List<Position> path() {
        return path;
    }

    public void setPath(List<Position> points) {
        path = points;
    }

    public List<Position> takePath() {
        List<Position> taken = path;
        path = List.of();
        return taken;
    }

    /**
     * Whether the unit was added since the last step. Viewers receive an arrival as it is after the step, so until then
     * they get no commands for it.
     */
    boolean isArriving() {
        return arriving;
    }

    void setArriving(boolean on) {
        arriving = on;
    }

    boolean isTeleported() {
        return teleported;
    }

    void setTeleported(boolean on) {
        teleported = on;
    }

    /** The last frame in which the unit stopped, or turned while standing. */
    long lastRestFrame() {
        return lastRestFrame;
    }

    void noteIfResting(long frame) {
        if (!unit.isMoving()) {
            lastRestFrame = frame;
        }
    }
}
