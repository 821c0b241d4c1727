/**
 * The {@code new} command, which writes a starter project from the templates in this package's resources.
 *
 * <p>Internal. It runs on the main thread.
 */
@NullMarked
package dev.ninegrid.launcher.starter;

import org.jspecify.annotations.NullMarked;
