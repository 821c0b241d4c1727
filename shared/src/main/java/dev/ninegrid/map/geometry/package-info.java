/**
 * Internal: derives walls and spawn areas in world coordinates from a map's model, by the conventions of docs/maps.md.
 *
 * <p>The finders and builders run on the thread that opens the map. Their results are immutable.
 */
@NullMarked
package dev.ninegrid.map.geometry;

import org.jspecify.annotations.NullMarked;
