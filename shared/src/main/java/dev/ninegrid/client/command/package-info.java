/**
 * Parses the lines and slash commands that a player types into the chat panel or the console. Internal.
 *
 * <p>It has no state, so any thread may call it.
 */
@NullMarked
package dev.ninegrid.client.command;

import org.jspecify.annotations.NullMarked;
