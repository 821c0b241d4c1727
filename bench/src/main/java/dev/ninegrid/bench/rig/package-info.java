/** What the benchmarks of servers share: their processes, and players who cost little. */
@NullMarked
package dev.ninegrid.bench.rig;

import org.jspecify.annotations.NullMarked;
