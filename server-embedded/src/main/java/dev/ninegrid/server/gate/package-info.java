/**
 * Admitted players: tickets, the lobby, who is on, and the fan-out of frames and map files.
 *
 * <p>Internal. A gate and all its connections live on one Netty event loop, so nothing here locks.
 */
@NullMarked
package dev.ninegrid.server.gate;

import org.jspecify.annotations.NullMarked;
