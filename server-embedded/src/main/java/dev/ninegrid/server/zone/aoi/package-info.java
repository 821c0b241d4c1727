/**
 * The AOI grid: which units are in which cell, and what has happened in each cell during the current frame.
 *
 * <p>It deals in the unit states that clients replicate, and knows nothing of players or rules. Only the zone's thread
 * uses it.
 */
@NullMarked
package dev.ninegrid.server.zone.aoi;

import org.jspecify.annotations.NullMarked;
