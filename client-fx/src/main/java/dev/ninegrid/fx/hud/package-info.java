/**
 * The panels that a game's data describes: bars, counters, the action bar, the inventory and cards.
 *
 * <p>Internal. Runs on the JavaFX thread.
 */
@NullMarked
package dev.ninegrid.fx.hud;

import org.jspecify.annotations.NullMarked;
