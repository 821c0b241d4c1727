/**
 * Opens the game's windows, and leads each from the start screen into a game and back.
 *
 * <p>Internal. {@code WindowApplication.run} blocks its caller. Local servers and recordings are opened on a background
 * thread. Everything else runs on the JavaFX thread.
 */
@NullMarked
package dev.ninegrid.fx;

import org.jspecify.annotations.NullMarked;
