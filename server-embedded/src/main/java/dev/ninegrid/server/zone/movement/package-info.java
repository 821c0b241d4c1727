/**
 * Turns players' inputs and the rules' orders into movement commands, and finds the paths for them among the
 * zone's obstacles.
 *
 * <p>Only the zone's thread uses it. Path searches run on a worker pool, and their results come back through the zone's
 * inbox.
 */
@NullMarked
package dev.ninegrid.server.zone.movement;

import org.jspecify.annotations.NullMarked;
