/**
 * A client's sockets: connecting, certificate checks, TCP and UDP transport, and the network simulator. Internal.
 *
 * <p>Everything here runs on the client's network thread, except DNS lookups and certificate checks.
 */
@NullMarked
package dev.ninegrid.client.net;

import org.jspecify.annotations.NullMarked;
