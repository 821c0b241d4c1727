/**
 * Internal: reads Tiled and Moving AI files into the model, and treats all of them as untrusted.
 *
 * <p>XML and JSON are both parsed into one element tree in the shape of TMX, so each rule of the format is written
 * once. Each object is used to open one map, on the calling thread.
 */
@NullMarked
package dev.ninegrid.map.read;

import org.jspecify.annotations.NullMarked;
