/**
 * Explains desyncs, jumps, visibility and click latency from a journal or a recording, and exports recordings as tests
 * and traces. Internal.
 *
 * <p>It keeps no state between calls, so any thread may call it.
 */
@NullMarked
package dev.ninegrid.diagnostics;

import org.jspecify.annotations.NullMarked;
