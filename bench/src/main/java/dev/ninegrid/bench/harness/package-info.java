/** What the benchmarks share: child processes, clients that generate load, a server on a fake clock, and tables. */
@NullMarked
package dev.ninegrid.bench.harness;

import org.jspecify.annotations.NullMarked;
