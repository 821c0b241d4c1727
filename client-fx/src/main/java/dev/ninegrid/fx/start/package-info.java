/**
 * The start screen.
 *
 * <p>Internal. Runs on the JavaFX thread.
 */
@NullMarked
package dev.ninegrid.fx.start;

import org.jspecify.annotations.NullMarked;
