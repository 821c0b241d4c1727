/**
 * Draws on a canvas in whole device pixels: the viewport, shapes, labels and chunked layers.
 *
 * <p>Internal. Runs on the JavaFX thread. Only a chunk layer's source and image conversion run on background threads.
 */
@NullMarked
package dev.ninegrid.fx.draw;

import org.jspecify.annotations.NullMarked;
