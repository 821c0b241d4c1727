/**
 * Internal: walks the player into range and sight of a target, and then takes an action on it.
 *
 * <p>Each object belongs to the thread that drives it, which in the window is the JavaFX thread.
 */
@NullMarked
package dev.ninegrid.client.action;

import org.jspecify.annotations.NullMarked;
