/**
 * Keeps played frames in memory or in a recording file, and replays them. {@code docs/recordings.md} describes the
 * format. Internal.
 *
 * <p>It has no thread of its own. A writer passes its disk access to an executor.
 */
@NullMarked
package dev.ninegrid.journal;

import org.jspecify.annotations.NullMarked;
