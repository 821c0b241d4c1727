/**
 * Bakes a map's walls into a navmesh, and finds exact shortest paths on it.
 *
 * <p>Any thread may use a {@link dev.ninegrid.nav.NavMesh}. A {@link dev.ninegrid.nav.PathFinder} belongs to one thread
 * at a time.
 *
 * <p>The packages below this one are internal. In them, "left" and "anticlockwise" mean a positive cross product. On
 * screen, where y grows downward, they look like their opposites.
 */
@NullMarked
package dev.ninegrid.nav;

import org.jspecify.annotations.NullMarked;
