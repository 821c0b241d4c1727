/**
 * Internal: turns layers into lists of draw items, which are tiles and texts at their positions, and renders those with
 * Java2D. It needs no display.
 *
 * <p>One thread at a time may use an object of this package.
 */
@NullMarked
package dev.ninegrid.map.draw;

import org.jspecify.annotations.NullMarked;
