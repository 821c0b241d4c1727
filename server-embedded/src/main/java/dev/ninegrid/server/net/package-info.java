/**
 * The port that all services share: sockets, TLS, and the limits that hold for every connection.
 *
 * <p>Internal. A connection lives on one Netty event loop: the gate's, or the one that its service names.
 */
@NullMarked
package dev.ninegrid.server.net;

import org.jspecify.annotations.NullMarked;
