/**
 * Plays a game's sound effects and music.
 *
 * <p>The JavaFX thread calls {@link dev.ninegrid.fx.audio.GameAudio}, and never waits for sound. Files are decoded on
 * {@code ninegrid-sound-loader}. The thread {@code ninegrid-audio} opens the device, and mixes.
 */
@NullMarked
package dev.ninegrid.fx.audio;

import org.jspecify.annotations.NullMarked;
