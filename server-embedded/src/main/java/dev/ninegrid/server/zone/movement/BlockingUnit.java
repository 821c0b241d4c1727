package dev.ninegrid.server.zone.movement;

import dev.ninegrid.world.Bounds;

/**
 * A unit that blocks now.
 *
 * @param box its true size, not grown by any radius
 * @param seeThrough whether sight and projectiles pass it
 * @param since the first frame in which it has blocked at this place
 */
public record BlockingUnit(int unitId, Bounds box, boolean seeThrough, long since) {}
