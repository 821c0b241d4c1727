/**
 * Internal: the baked mesh and its lookup structures, which {@link dev.ninegrid.nav.mesh.BakedMesh} holds together.
 *
 * <p>They are immutable, so any thread may use them. A {@link dev.ninegrid.nav.mesh.MeshLocation} is mutable, and
 * belongs to one search.
 */
@NullMarked
package dev.ninegrid.nav.mesh;

import org.jspecify.annotations.NullMarked;
