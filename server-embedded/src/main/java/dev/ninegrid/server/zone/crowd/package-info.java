/**
 * Keeps units that have a radius apart, and moves followers toward their targets. Start reading at {@link
 * dev.ninegrid.server.zone.crowd.Crowd}.
 *
 * <p>Only the zone's thread uses it, and only while a frame's commands are issued, so no handler's transaction has to
 * undo any of it. Distances are in thousandths of a tile, and times in frames.
 */
@NullMarked
package dev.ninegrid.server.zone.crowd;

import org.jspecify.annotations.NullMarked;
