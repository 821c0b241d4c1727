/**
 * Shrinks a failure of the simulation to a few steps, and writes them as a JUnit test and as recordings.
 *
 * <p>Internal. Everything runs on the caller's thread, and nothing depends on wall time.
 */
@NullMarked
package dev.ninegrid.simulation.shrink;

import org.jspecify.annotations.NullMarked;
