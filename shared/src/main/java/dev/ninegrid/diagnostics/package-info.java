/**
 * Answers questions, in plain sentences, from the entries of a journal or a recording. Internal.
 *
 * <p>It keeps no state between calls, so any thread may call it.
 */
@NullMarked
package dev.ninegrid.diagnostics;

import org.jspecify.annotations.NullMarked;
