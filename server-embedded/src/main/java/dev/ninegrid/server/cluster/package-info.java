/**
 * One node's part in a cluster: what gates, zones, realms and the chat tell each other, and what they do when a node goes.
 * It knows nothing of Pekko, and so runs on a fake clock too.
 *
 * <p>Internal. All runs on the gate's thread unless it says otherwise.
 */
@NullMarked
package dev.ninegrid.server.cluster;

import org.jspecify.annotations.NullMarked;
