/**
 * The workbench tools that draw the AOI grid and the navmesh over the map.
 *
 * <p>Internal. The JavaFX thread calls it. The navmesh is baked and painted on a background thread.
 */
@NullMarked
package dev.ninegrid.fx.workbench.overlay;

import org.jspecify.annotations.NullMarked;
