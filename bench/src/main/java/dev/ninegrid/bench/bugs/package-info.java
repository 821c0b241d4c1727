/** Plants bugs in copies of Gem Hunt, and measures whether {@code ninegrid simulate} finds and shrinks them. */
@NullMarked
package dev.ninegrid.bench.bugs;

import org.jspecify.annotations.NullMarked;
