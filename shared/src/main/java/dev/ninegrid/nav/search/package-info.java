/**
 * Internal: algorithms that traverse the mesh polygon by polygon: the Polyanya path search, visibility queries and
 * sliding along walls.
 *
 * <p>Each object reuses its buffers, so it belongs to one thread at a time.
 */
@NullMarked
package dev.ninegrid.nav.search;

import org.jspecify.annotations.NullMarked;
