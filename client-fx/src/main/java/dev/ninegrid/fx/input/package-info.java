/**
 * Turns clicks and keys into calls of the client: movement, and the game's actions.
 *
 * <p>Internal. Runs on the JavaFX thread.
 */
@NullMarked
package dev.ninegrid.fx.input;

import org.jspecify.annotations.NullMarked;
