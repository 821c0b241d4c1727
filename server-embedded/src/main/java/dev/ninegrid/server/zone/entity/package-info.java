/**
 * The objects that a game's rules work with: the zone, its units and its players, with their attributes, timers and
 * events.
 *
 * <p>Start at {@link dev.ninegrid.server.zone.entity.ZoneContext}. Methods of the API check their arguments and the
 * calling thread, and log each change in the handler's transaction. The other public methods are for the engine, and
 * check nothing.
 *
 * <p>Only the zone's thread uses this package. It calls nothing above it: saving and replication collect the changes
 * that it records.
 */
@NullMarked
package dev.ninegrid.server.zone.entity;

import org.jspecify.annotations.NullMarked;
