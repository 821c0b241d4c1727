/**
 * The commands that open the game window, and the start-up that they share with a launch from the desktop.
 *
 * <p>Internal. It runs on the main thread, which waits there until the last window has closed.
 */
@NullMarked
package dev.ninegrid.launcher.play;

import org.jspecify.annotations.NullMarked;
