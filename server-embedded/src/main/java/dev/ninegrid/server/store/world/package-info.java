/**
 * Stores the saved world: players, zones, units and mail, and the claims that let only one server save each.
 *
 * <p>Internal. Any thread may call. Every call blocks, so a zone's thread and a network thread must not.
 */
@NullMarked
package dev.ninegrid.server.store.world;

import org.jspecify.annotations.NullMarked;
