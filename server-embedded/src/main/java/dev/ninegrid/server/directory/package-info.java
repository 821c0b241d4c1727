/**
 * The one authority on who is online and in which zone: takeover, placement and transfers. The same code runs on a
 * single server and on a cluster's coordinator.
 *
 * <p>Internal. It runs on the control thread, so nothing here locks. Calls from zones are moved to that thread.
 */
@NullMarked
package dev.ninegrid.server.directory;

import org.jspecify.annotations.NullMarked;
