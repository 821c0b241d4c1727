/**
 * Draws a map's tile layers and props.
 *
 * <p>Internal. The JavaFX thread calls it. Each map's chunks are painted on a background thread of its own.
 */
@NullMarked
package dev.ninegrid.fx.view.scenery;

import org.jspecify.annotations.NullMarked;
