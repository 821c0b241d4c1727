/** Internal: loads a game: its data, art, maps and rules. */
@NullMarked
package dev.ninegrid.server.game;

import org.jspecify.annotations.NullMarked;
