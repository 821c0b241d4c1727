/** Internal: holds what a game has registered, and calls its handlers so that none can stop the world. */
@NullMarked
package dev.ninegrid.server.game.rules;

import org.jspecify.annotations.NullMarked;
