/**
 * Runs work off the JavaFX thread, and turns its failures into messages.
 *
 * <p>Internal. Any thread may call it.
 */
@NullMarked
package dev.ninegrid.fx.async;

import org.jspecify.annotations.NullMarked;
