/**
 * Runs zones: the frame loop of one map, and the threads that drive it.
 *
 * <p>{@link dev.ninegrid.server.zone.ZoneSimulation} is the loop, and wires the sub-packages together. Each of them
 * uses only those listed after it: {@code debug}, {@code player}, {@code state}, {@code spawn}, {@code replication},
 * {@code entity}, {@code area}, {@code movement} and {@code aoi}.
 *
 * <p>One thread owns each zone, so its state needs no locks. Other threads reach it through a
 * {@link dev.ninegrid.server.zone.ZoneHandle}, which queues their calls in the zone's inbox.
 */
@NullMarked
package dev.ninegrid.server.zone;

import org.jspecify.annotations.NullMarked;
