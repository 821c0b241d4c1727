/**
 * What several commands share: the terminal, the user's folders, and common flags.
 *
 * <p>Internal. It runs on the caller's thread.
 */
@NullMarked
package dev.ninegrid.launcher.cli;

import org.jspecify.annotations.NullMarked;
