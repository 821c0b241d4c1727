/**
 * Connects gates to the cluster: it picks a gate for each login, and routes a gate's messages to zones and to the
 * coordinator.
 *
 * <p>Internal. It runs on the control thread.
 */
@NullMarked
package dev.ninegrid.server.cluster.gate;

import org.jspecify.annotations.NullMarked;
