/**
 * The chat panel: its tabs, log, input field and slash commands.
 *
 * <p>Internal. Runs on the JavaFX thread.
 */
@NullMarked
package dev.ninegrid.fx.chat;

import org.jspecify.annotations.NullMarked;
