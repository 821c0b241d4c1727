/**
 * Runs zones on a cluster node for the coordinator, and moves them away when the node drains.
 *
 * <p>Internal. It runs on the control thread. Calls from the zones' own threads are moved there.
 */
@NullMarked
package dev.ninegrid.server.cluster.zone;

import org.jspecify.annotations.NullMarked;
