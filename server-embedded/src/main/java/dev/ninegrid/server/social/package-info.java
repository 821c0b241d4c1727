/**
 * A game server's side of the chat: who is a member, which groups there are, and all of it that is stored.
 *
 * <p>Internal. It lives on the gate's thread, so nothing here locks, and it reaches the chat service only by messages.
 */
@NullMarked
package dev.ninegrid.server.social;

import org.jspecify.annotations.NullMarked;
