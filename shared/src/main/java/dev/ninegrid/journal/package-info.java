/**
 * What was played, kept in memory or in a file, and played again. {@code docs/recordings.md} has the format. Internal.
 *
 * <p>It has no thread of its own. A writer hands its work to an executor.
 */
@NullMarked
package dev.ninegrid.journal;

import org.jspecify.annotations.NullMarked;
