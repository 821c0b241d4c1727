/**
 * Internal: boxes that are added to a baked mesh at run time, and the queries that respect them.
 *
 * <p>The mesh is never cut. A shortest path bends only at the mesh's corners and at the boxes' vertices, so the boxes
 * are kept beside the mesh, and lines are tested against both. Any thread may use an
 * {@link dev.ninegrid.nav.obstacle.ObstacleSet}; an {@link dev.ninegrid.nav.obstacle.ObstacleSearch} belongs to one
 * thread at a time.
 */
@NullMarked
package dev.ninegrid.nav.obstacle;

import org.jspecify.annotations.NullMarked;
