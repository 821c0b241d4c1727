/**
 * The entry point, and the root of the command line. The subcommands are in the subpackages.
 *
 * <p>Internal: the commands are a stable interface, but these classes are not. Commands run on the main thread.
 */
@NullMarked
package dev.ninegrid.launcher;

import org.jspecify.annotations.NullMarked;
