/**
 * Internal: turns a player's inputs into commands. The zone runs this code, and a client runs the same code to predict
 * its own unit.
 *
 * <p>A mover and an input schedule belong to the thread of their zone or client. The records are immutable.
 */
@NullMarked
package dev.ninegrid.move;

import org.jspecify.annotations.NullMarked;
