/**
 * Internal: how a map's files are named, where they come from, and which folder they may be taken from.
 *
 * <p>Calls may block on the disk, so no frame or UI thread should open a file here. A
 * {@link dev.ninegrid.map.files.MapBundle} is immutable, and any thread may use it.
 */
@NullMarked
package dev.ninegrid.map.files;

import org.jspecify.annotations.NullMarked;
