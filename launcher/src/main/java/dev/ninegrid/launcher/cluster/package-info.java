/**
 * The {@code cluster} commands: a trial cluster of local processes, and the key that nodes share.
 *
 * <p>Internal. The commands run on the main thread, and each node's output is read by a thread of its own.
 */
@NullMarked
package dev.ninegrid.launcher.cluster;

import org.jspecify.annotations.NullMarked;
