/**
 * Detects when a part of a server dies, hangs or runs out of memory, and limits how long a stop may take.
 *
 * <p>Internal. Checks run on the watchdog's own thread, and any thread may report a fault.
 */
@NullMarked
package dev.ninegrid.server.watchdog;

import org.jspecify.annotations.NullMarked;
