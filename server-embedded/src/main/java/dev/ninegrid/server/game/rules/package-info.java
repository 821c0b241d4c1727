/**
 * Holds what a game has registered, and calls its handlers as transactions, so that a faulty handler cannot damage or
 * stop the world.
 *
 * <p>All zones share a {@link dev.ninegrid.server.game.rules.RuleSet}. Each has its own dispatcher, which runs on the
 * zone's thread.
 */
@NullMarked
package dev.ninegrid.server.game.rules;

import org.jspecify.annotations.NullMarked;
