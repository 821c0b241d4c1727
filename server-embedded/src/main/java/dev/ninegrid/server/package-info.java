/**
 * The whole server, as one object to start and stop. The same code runs inside the game and alone.
 *
 * <p>Internal, like every package below it. Any thread may call it.
 *
 * <p>What those packages call the gate's thread is the one named {@code gate}, which serves the port. Every server has
 * it, whether or not it has the gate role.
 */
@NullMarked
package dev.ninegrid.server;

import org.jspecify.annotations.NullMarked;
