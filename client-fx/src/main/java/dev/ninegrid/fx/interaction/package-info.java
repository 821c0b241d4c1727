/**
 * The panels for what the game opens for the player, such as a dialog, and the host that shows one of them at a time.
 *
 * <p>Only the JavaFX thread uses it.
 */
@NullMarked
package dev.ninegrid.fx.interaction;

import org.jspecify.annotations.NullMarked;
