/**
 * Internal: builds and queries the optional path index, which is a hub labelling of the visibility graph of the mesh's
 * corners.
 *
 * <p>The index is built on the calling thread, and any thread may use it afterwards. A
 * {@link dev.ninegrid.nav.index.HubLabelSearch} belongs to one thread at a time.
 */
@NullMarked
package dev.ninegrid.nav.index;

import org.jspecify.annotations.NullMarked;
