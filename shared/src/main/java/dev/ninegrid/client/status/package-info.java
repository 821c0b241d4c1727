/**
 * Reports about a client, and the debugging interface, for the window, the console and the load test. Internal.
 *
 * <p>The reports are immutable, and any thread may call the debugger.
 */
@NullMarked
package dev.ninegrid.client.status;

import org.jspecify.annotations.NullMarked;
