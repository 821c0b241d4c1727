package dev.ninegrid.server.zone.aoi;

import dev.ninegrid.world.Position;
import dev.ninegrid.world.Unit;
import java.util.List;

/** A unit's place in the {@link AoiGrid}, which alone changes it. Its actor holds it, so that no frame looks units up. */
public final class AoiEntry {
    public Unit unit;

    /** Added since the last step. Viewers take an arrival as it is after the step, so they are told only then. */
    boolean newborn = true;

    boolean teleported;

    /** The last frame in which it stopped or turned. */
    long restedIn = Integer.MIN_VALUE;

    /** Where its last step began, the corners that it passed, and where it ended. Empty if it stood, or once this is taken. */
    public List<Position> path = List.of();

    AoiEntry(Unit unit) {
        this.unit = unit;
    }

    public List<Position> takePath() {
        List<Position> taken = path;
        path = List.of();
        return taken;
    }
}
