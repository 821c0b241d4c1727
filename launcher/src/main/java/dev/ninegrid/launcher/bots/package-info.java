/**
 * Headless players: the {@code bots} load test, and the bots that populate a local game.
 *
 * <p>Internal. Each bot acts on its client's network thread.
 */
@NullMarked
package dev.ninegrid.launcher.bots;

import org.jspecify.annotations.NullMarked;
