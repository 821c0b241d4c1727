/** Times the packaged app's start from outside, by what is on the screen, beside a bare JavaFX window. */
@NullMarked
package dev.ninegrid.bench.start;

import org.jspecify.annotations.NullMarked;
