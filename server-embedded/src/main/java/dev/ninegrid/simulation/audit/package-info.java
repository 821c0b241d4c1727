/**
 * Finds the items that a crash of the simulated world creates or destroys.
 *
 * <p>Only the world's own thread calls this package.
 */
@NullMarked
package dev.ninegrid.simulation.audit;

import org.jspecify.annotations.NullMarked;
