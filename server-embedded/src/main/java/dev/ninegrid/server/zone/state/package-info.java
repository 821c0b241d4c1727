/**
 * Moves state into and out of a zone: loading and committing it, migrating it to changed rules, transferring a player
 * to another zone, and the snapshot with which a whole zone moves to another node.
 *
 * <p>Start at {@link dev.ninegrid.server.zone.state.ZonePersistence}. Only the zone's thread uses this package, except
 * for the immutable {@link dev.ninegrid.server.zone.state.PlayerTransfer}, its codec and {@code SavedLocations}. The
 * database is reached through a world store, which never blocks.
 */
@NullMarked
package dev.ninegrid.server.zone.state;

import org.jspecify.annotations.NullMarked;
