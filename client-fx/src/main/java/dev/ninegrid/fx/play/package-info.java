/**
 * One play session: its client, its render loop, and the screen that holds the map and the panels.
 *
 * <p>Internal. Runs on the JavaFX thread. The network thread only adds to the {@code ClientEventQueue}.
 */
@NullMarked
package dev.ninegrid.fx.play;

import org.jspecify.annotations.NullMarked;
