/**
 * Measures the game window's frame rate in a crowd.
 */
@NullMarked
package dev.ninegrid.bench.window;

import org.jspecify.annotations.NullMarked;
