/**
 * Records what a client plays, and plays a recording back through the client interface. Internal.
 *
 * <p>Recording runs on the client's network thread. A replay runs on its caller's thread.
 */
@NullMarked
package dev.ninegrid.client.replay;

import org.jspecify.annotations.NullMarked;
