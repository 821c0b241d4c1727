/**
 * What the server benchmarks share: child processes, and lightweight clients that generate load.
 */
@NullMarked
package dev.ninegrid.bench.harness;

import org.jspecify.annotations.NullMarked;
