/**
 * The port that all services share: sockets, TLS, and the limits that hold for every connection.
 *
 * <p>Internal. All connections live on one Netty event loop, so nothing here locks.
 */
@NullMarked
package dev.ninegrid.server.net;

import org.jspecify.annotations.NullMarked;
