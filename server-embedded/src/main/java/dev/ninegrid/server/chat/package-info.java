/**
 * The chat service: it routes lines between members and groups. It knows nothing of the game, and stores nothing.
 *
 * <p>Internal. A service and all its connections run on one Netty event loop, so nothing here locks.
 */
@NullMarked
package dev.ninegrid.server.chat;

import org.jspecify.annotations.NullMarked;
