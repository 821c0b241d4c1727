/**
 * What players have open, such as dialogs: its state, and the checks on each request that a client makes about it.
 *
 * <p>Only the zone's thread uses it.
 */
@NullMarked
package dev.ninegrid.server.zone.interaction;

import org.jspecify.annotations.NullMarked;
