/**
 * The cluster singleton that runs the directory, with its handles on remote zones and its failover.
 *
 * <p>Internal. It runs on the control thread of the oldest realm node.
 */
@NullMarked
package dev.ninegrid.server.cluster.coordinator;

import org.jspecify.annotations.NullMarked;
