/**
 * The transport code that clients and servers share: message framing, datagram encryption and outbound connections.
 * Internal.
 *
 * <p>Each object belongs to the event loop of its connection.
 */
@NullMarked
package dev.ninegrid.protocol.net;

import org.jspecify.annotations.NullMarked;
