/**
 * A game server's side of chat: members, location channels, parties, guilds, rooms, ignores and offline whispers.
 *
 * <p>Internal. It runs on the control thread, so nothing here locks. It reaches the chat service only through messages.
 */
@NullMarked
package dev.ninegrid.server.social;

import org.jspecify.annotations.NullMarked;
