/**
 * Spawns and respawns the units that a map's objects describe, and recognises them again after the map is edited or the
 * zone restarts, so that no unit is spawned twice.
 *
 * <p>Only the zone's thread uses it.
 */
@NullMarked
package dev.ninegrid.server.zone.spawn;

import org.jspecify.annotations.NullMarked;
