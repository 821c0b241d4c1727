/**
 * Internal: a map as its editor shows it, independent of the file format, with the geometry of its cells and objects.
 *
 * <p>"Screen" coordinates are Tiled's: pixels, with y growing downward, which may be negative. A map does not change
 * once it has been read, so any thread may use it.
 */
@NullMarked
package dev.ninegrid.map.model;

import org.jspecify.annotations.NullMarked;
