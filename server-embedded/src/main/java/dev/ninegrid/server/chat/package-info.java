/**
 * The chat service: members, groups, and the lines between them. It knows nothing of the game, and stores nothing.
 *
 * <p>Internal. A service and all its connections live on one Netty event loop, so nothing here locks.
 */
@NullMarked
package dev.ninegrid.server.chat;

import org.jspecify.annotations.NullMarked;
