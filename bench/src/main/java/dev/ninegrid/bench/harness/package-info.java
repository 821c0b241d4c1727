/** What the benchmarks of servers share: their processes, and players who cost little. */
@NullMarked
package dev.ninegrid.bench.harness;

import org.jspecify.annotations.NullMarked;
