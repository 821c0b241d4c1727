/**
 * The {@code server} and {@code chat-server} commands, and what a long-running process needs: signal handling, an
 * orderly exit and a log that never blocks.
 *
 * <p>Internal. The commands run on the main thread, and the log is written by the {@code log} thread.
 */
@NullMarked
package dev.ninegrid.launcher.service;

import org.jspecify.annotations.NullMarked;
