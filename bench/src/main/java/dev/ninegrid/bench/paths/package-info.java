/** Measures path search beside C++ Detour and recast4j, and how soon a large map can be played. */
@NullMarked
package dev.ninegrid.bench.paths;

import org.jspecify.annotations.NullMarked;
