/**
 * Serves the connections of players who have logged in: tickets, the lobby, and the fan-out of frames and files.
 *
 * <p>Internal. {@link dev.ninegrid.server.gate.GateGroup} and what it shares among the gates run on the control thread.
 * Each gate and its connections run on one Netty event loop. {@code ControlLink} hands a gate's requests to the control
 * thread, and {@link dev.ninegrid.server.gate.GateDispatcher} hands the zones' messages to the gates.
 */
@NullMarked
package dev.ninegrid.server.gate;

import org.jspecify.annotations.NullMarked;
