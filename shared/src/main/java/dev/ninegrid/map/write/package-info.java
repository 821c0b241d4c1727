/**
 * Internal: writes a map's model as TMX, and its images without their metadata.
 *
 * <p>The objects here serve one writing of one map, on the thread that writes it.
 */
@NullMarked
package dev.ninegrid.map.write;

import org.jspecify.annotations.NullMarked;
