/**
 * The inner messages, which are all that realm, gate and zone know of each other. They never come from a player.
 *
 * <p>Internal. Messages are immutable, and any thread may send one.
 */
@NullMarked
package dev.ninegrid.server.link;

import org.jspecify.annotations.NullMarked;
