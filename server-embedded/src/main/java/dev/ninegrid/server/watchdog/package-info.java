/**
 * Notices when a part of a server dies, sticks or starves, and bounds the time that a stop takes.
 *
 * <p>Internal. Checks run on the watchdog's own thread, and any thread may report a fault.
 */
@NullMarked
package dev.ninegrid.server.watchdog;

import org.jspecify.annotations.NullMarked;
