/**
 * Internal: analyses a navmesh for a map's author, to find sealed regions, blocked spawn areas and gaps that are too
 * narrow.
 *
 * <p>A survey runs on the calling thread, and its result is immutable.
 */
@NullMarked
package dev.ninegrid.nav.survey;

import org.jspecify.annotations.NullMarked;
