/**
 * Opens Tiled and Moving AI maps, and draws them. {@link dev.ninegrid.map.Maps} is the entry point; docs/maps.md has
 * the conventions and limits.
 *
 * <p>An opened map is immutable, so any thread may use it. A {@link dev.ninegrid.map.MapPainter} belongs to one thread
 * at a time. The packages below this one are internal.
 */
@NullMarked
package dev.ninegrid.map;

import org.jspecify.annotations.NullMarked;
