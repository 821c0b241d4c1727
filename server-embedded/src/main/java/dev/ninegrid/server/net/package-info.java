/**
 * The port that all services share: sockets, TLS, and the limits that apply to every connection.
 *
 * <p>Internal. Each connection belongs to one Netty event loop: the gate's, or the one that its service names.
 */
@NullMarked
package dev.ninegrid.server.net;

import org.jspecify.annotations.NullMarked;
