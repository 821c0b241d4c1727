/**
 * The workbench's controls for recordings: making one, playing one, and exporting a part of one.
 *
 * <p>Internal. The JavaFX thread calls it. Exports are written on a background thread.
 */
@NullMarked
package dev.ninegrid.fx.workbench.replay;

import org.jspecify.annotations.NullMarked;
