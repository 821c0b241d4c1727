/**
 * Keeps the recent changes to a zone's attributes, items and units, with their causes, for the workbench.
 *
 * <p>Internal. Only the zone's own thread calls it. Nothing in the zone depends on what it holds.
 */
@NullMarked
package dev.ninegrid.server.zone.history;

import org.jspecify.annotations.NullMarked;
