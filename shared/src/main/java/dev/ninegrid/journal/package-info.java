/** Internal: what was played, kept in memory or in a file, and played again. {@code docs/recordings.md} has the format. */
@NullMarked
package dev.ninegrid.journal;

import org.jspecify.annotations.NullMarked;
