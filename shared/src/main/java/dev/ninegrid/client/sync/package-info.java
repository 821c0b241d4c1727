/**
 * Turns received frames and snapshots into views of the world, by frame sync or state sync. Internal.
 *
 * <p>Everything here runs on the client's network thread. Views are immutable, so any thread may read them.
 */
@NullMarked
package dev.ninegrid.client.sync;

import org.jspecify.annotations.NullMarked;
