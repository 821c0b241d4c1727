/**
 * Internal: chooses where on a navmesh a unit stands when it spawns, teleports or approaches an area.
 *
 * <p>The objects are immutable, so any thread may use them.
 */
@NullMarked
package dev.ninegrid.nav.placement;

import org.jspecify.annotations.NullMarked;
