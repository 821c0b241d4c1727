/**
 * Internal: turns walls and a unit radius into a mesh of convex polygons. {@link dev.ninegrid.nav.bake.MeshBaker} runs
 * the steps.
 *
 * <p>A bake runs entirely on the calling thread.
 */
@NullMarked
package dev.ninegrid.nav.bake;

import org.jspecify.annotations.NullMarked;
