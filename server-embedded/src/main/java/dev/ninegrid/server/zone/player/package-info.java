/**
 * The players in a zone: their connections, their arrival and departure, their actions and their mail.
 *
 * <p>Only the zone's thread uses it, except where a class says otherwise. It reaches the rest of the world through
 * {@link dev.ninegrid.server.zone.player.DirectoryLink}.
 */
@NullMarked
package dev.ninegrid.server.zone.player;

import org.jspecify.annotations.NullMarked;
