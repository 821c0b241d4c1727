/**
 * Internal: reads and checks a game's data and art, which server and client both use. {@code docs/game-data.md} has the
 * format.
 *
 * <p>Reading runs on the calling thread. The results do not change afterwards, so any thread may use them.
 */
@NullMarked
package dev.ninegrid.game;

import org.jspecify.annotations.NullMarked;
