/**
 * Internal: straight lines against the true walls, for sight and projectiles. It uses the walls as they are drawn, and
 * not the navmesh, whose walls are grown by a unit's radius.
 *
 * <p>Any thread may use a {@link dev.ninegrid.nav.sight.SightMap}. A {@link dev.ninegrid.nav.sight.Ray} belongs to one.
 */
@NullMarked
package dev.ninegrid.nav.sight;

import org.jspecify.annotations.NullMarked;
