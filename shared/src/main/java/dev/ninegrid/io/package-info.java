/**
 * Internal: file handling that client and server share: atomic writes, protection against overwriting, and strict JSON.
 *
 * <p>These calls may block, so make them on a thread that is allowed to.
 */
@NullMarked
package dev.ninegrid.io;

import org.jspecify.annotations.NullMarked;
