/**
 * The {@code console} command, a text client for terminals and scripts.
 *
 * <p>Internal. The {@code console} thread reads and executes lines, and the client's network thread prints events.
 */
@NullMarked
package dev.ninegrid.launcher.console;

import org.jspecify.annotations.NullMarked;
