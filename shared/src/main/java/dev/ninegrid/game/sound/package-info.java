/**
 * Internal: checks and decodes a game's WAV and Ogg Vorbis files. The server checks them when it loads the game, and
 * the client checks them again before it plays them. {@code docs/sound.md} has the formats and the limits.
 *
 * <p>A {@link dev.ninegrid.game.sound.SoundFile} does not change, so any thread may use it. Each reader belongs to one
 * thread at a time.
 */
@NullMarked
package dev.ninegrid.game.sound;

import org.jspecify.annotations.NullMarked;
