/**
 * Starts and stops a server, and wires its parts together, either standalone or as a cluster node. The same code runs
 * inside the game and as a dedicated server.
 *
 * <p>Internal, like every package below it. Any thread may call {@link dev.ninegrid.server.GameServer}.
 *
 * <p>"The control thread" in these packages accepts connections, and runs the directory, the chat's rules and the
 * cluster. It is named {@code control}, or {@code gate} if it also runs the process's only gate.
 */
@NullMarked
package dev.ninegrid.server;

import org.jspecify.annotations.NullMarked;
