/**
 * Internal: exact integer geometry, and the primitive collections that baking and searching use to avoid boxing.
 *
 * <p>The collections belong to one thread at a time. Any thread may use the rest.
 */
@NullMarked
package dev.ninegrid.nav.geometry;

import org.jspecify.annotations.NullMarked;
