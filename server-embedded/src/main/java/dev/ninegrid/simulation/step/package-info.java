/**
 * Describes a run of the simulated world as a list of steps, which are plain data, and runs them.
 *
 * <p>A runner belongs to the thread that created it.
 */
@NullMarked
package dev.ninegrid.simulation.step;

import org.jspecify.annotations.NullMarked;
