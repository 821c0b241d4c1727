/**
 * Serves the connections of players who have logged in: tickets, the lobby, and the fan-out of frames and files.
 *
 * <p>Internal. A gate and all its connections run on one Netty event loop, so nothing here locks.
 */
@NullMarked
package dev.ninegrid.server.gate;

import org.jspecify.annotations.NullMarked;
