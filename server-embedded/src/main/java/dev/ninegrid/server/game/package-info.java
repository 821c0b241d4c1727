/**
 * Loads a game: its data, art, maps and rules. Start at {@link dev.ninegrid.server.game.GameLoader}.
 *
 * <p>A load blocks, so it runs at startup or on the thread that watches the game's files. Its result, a
 * {@link dev.ninegrid.server.game.GameVersion}, is shared by all zones' threads.
 */
@NullMarked
package dev.ninegrid.server.game;

import org.jspecify.annotations.NullMarked;
