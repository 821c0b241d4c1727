/**
 * What all roles of a cluster node share: membership, messaging between nodes, and the codecs. It reaches the network
 * only through {@link dev.ninegrid.server.cluster.ClusterTransport}, so tests run it on a fake clock.
 *
 * <p>Internal. It runs on the control thread, unless a method says otherwise.
 */
@NullMarked
package dev.ninegrid.server.cluster;

import org.jspecify.annotations.NullMarked;
