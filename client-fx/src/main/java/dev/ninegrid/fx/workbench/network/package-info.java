/**
 * The workbench tools for the connection: its charts, the frame queue and the network simulator.
 *
 * <p>Internal. Runs on the JavaFX thread.
 */
@NullMarked
package dev.ninegrid.fx.workbench.network;

import org.jspecify.annotations.NullMarked;
