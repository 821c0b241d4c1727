/** How much faster than real time the simulated world runs, and how quickly it starts. */
@NullMarked
package dev.ninegrid.bench.simulation;

import org.jspecify.annotations.NullMarked;
