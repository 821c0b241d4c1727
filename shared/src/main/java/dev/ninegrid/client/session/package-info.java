/**
 * A client's session: login, the gate connection, reconnecting and logout. It wires the other client packages together.
 * Internal.
 *
 * <p>{@link dev.ninegrid.client.session.LiveClient} accepts calls from any thread, and passes them to the client's
 * network thread, which runs the rest.
 */
@NullMarked
package dev.ninegrid.client.session;

import org.jspecify.annotations.NullMarked;
