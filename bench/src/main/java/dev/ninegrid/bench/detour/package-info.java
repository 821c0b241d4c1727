/** Runs the programs in {@code bench/detour}, which drive C++ Detour, and converts meshes for them. */
@NullMarked
package dev.ninegrid.bench.detour;

import org.jspecify.annotations.NullMarked;
