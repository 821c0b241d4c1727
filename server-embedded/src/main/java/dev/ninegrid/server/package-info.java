/**
 * Starts and stops a server, and wires its parts together, either standalone or as a cluster node. The same code runs
 * inside the game and as a dedicated server.
 *
 * <p>Internal, like every package below it. Any thread may call {@link dev.ninegrid.server.GameServer}.
 *
 * <p>"The gate's thread" in these packages is the thread named {@code gate}, which serves the port. Every server has
 * it, whether or not it has the gate role.
 */
@NullMarked
package dev.ninegrid.server;

import org.jspecify.annotations.NullMarked;
