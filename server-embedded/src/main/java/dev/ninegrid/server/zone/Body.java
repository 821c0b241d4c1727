package dev.ninegrid.server.zone;

import dev.ninegrid.world.Unit;

/** A unit's place in the {@link Population}, which alone changes it. Its actor holds it, so that no frame looks units up. */
final class Body {
    Unit unit;

    /** Added since the last step. Viewers take an arrival as it is after the step, so they are told only then. */
    boolean newborn = true;

    boolean teleported;

    /** The last frame in which it stopped or turned. */
    long restedIn = Integer.MIN_VALUE;

    Body(Unit unit) {
        this.unit = unit;
    }
}
