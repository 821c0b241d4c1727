/**
 * The {@code simulate} command: its flags, its progress and its report.
 *
 * <p>Internal. The game's code runs on worker threads, which the command's own thread watches.
 */
@NullMarked
package dev.ninegrid.launcher.simulate;

import org.jspecify.annotations.NullMarked;
