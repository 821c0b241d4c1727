/**
 * A client's connection to the chat service. Internal.
 *
 * <p>Everything here runs on the client's network thread.
 */
@NullMarked
package dev.ninegrid.client.chat;

import org.jspecify.annotations.NullMarked;
