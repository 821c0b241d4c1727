/**
 * Turns each finished frame into bytes for the gates: one shared block for each cell, and a header for each player.
 *
 * <p>Only the zone's thread uses it. The batches that it hands to the gates are not changed afterwards.
 */
@NullMarked
package dev.ninegrid.server.zone.replication;

import org.jspecify.annotations.NullMarked;
