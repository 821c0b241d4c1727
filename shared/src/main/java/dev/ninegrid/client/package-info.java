/**
 * The headless client, for bots and other programs that play on a server. Start at {@link
 * dev.ninegrid.client.Connector}. The packages below this one are its implementation, and are internal.
 *
 * <p>Each client runs on one network thread, which also calls its listener. Public methods may be called from any
 * thread, and everything that they return is immutable.
 */
@NullMarked
package dev.ninegrid.client;

import org.jspecify.annotations.NullMarked;
