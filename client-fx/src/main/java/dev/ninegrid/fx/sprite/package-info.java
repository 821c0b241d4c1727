/**
 * The images of units: the built-in characters, and a game's sprites, icons and bars.
 *
 * <p>Internal. Runs on the JavaFX thread, except that the character sheet is loaded before the first window opens.
 */
@NullMarked
package dev.ninegrid.fx.sprite;

import org.jspecify.annotations.NullMarked;
