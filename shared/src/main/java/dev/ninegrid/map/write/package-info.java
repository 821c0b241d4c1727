/**
 * Internal: builds the reduced map that clients and recordings get, and writes it as TMX with images that have no
 * metadata. {@link dev.ninegrid.map.write.ClientMap} is the entry point.
 *
 * <p>Each object is used to write one map, on the calling thread.
 */
@NullMarked
package dev.ninegrid.map.write;

import org.jspecify.annotations.NullMarked;
