/**
 * The workbench: its dock, its tools, and the timeline of a replay. Internal.
 *
 * <p>JavaFX's thread calls it. The navmesh is baked, and the journal studied, on others.
 */
@NullMarked
package dev.ninegrid.fx.workbench;

import org.jspecify.annotations.NullMarked;
