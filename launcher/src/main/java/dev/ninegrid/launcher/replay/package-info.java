/**
 * The {@code replay} command, which shows, verifies or exports a recording.
 *
 * <p>Internal. It runs on the main thread.
 */
@NullMarked
package dev.ninegrid.launcher.replay;

import org.jspecify.annotations.NullMarked;
