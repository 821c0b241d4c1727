/**
 * What Java needs on Windows alone: consoles that are not UTF-8, paths outside the system's code page, and the part of
 * {@code ninegrid.cmd} that a batch file cannot do.
 *
 * <p>Internal. It is set up on the main thread, before any other thread starts.
 */
@NullMarked
package dev.ninegrid.launcher.windows;

import org.jspecify.annotations.NullMarked;
