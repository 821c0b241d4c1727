/**
 * The ordered byte stream in which a gate sends frames over UDP: segments, acknowledgements and redundancy. Internal.
 *
 * <p>Nothing here has a socket, a thread or a clock. Each object belongs to the event loop of its connection.
 */
@NullMarked
package dev.ninegrid.protocol.reliable;

import org.jspecify.annotations.NullMarked;
