/**
 * The geometry of a zone's areas and portals: which of them cover a point, and which a path crosses.
 *
 * <p>It fires no events; the entity package's {@code AreaTracker} does. Only the zone's thread uses it.
 */
@NullMarked
package dev.ninegrid.server.zone.area;

import org.jspecify.annotations.NullMarked;
