/** Internal: a game's data and art, which server and client both read. {@code docs/game-data.md} has the format. */
@NullMarked
package dev.ninegrid.game;

import org.jspecify.annotations.NullMarked;
