/**
 * Runs the work that must not delay a frame, and shares threads fairly between zones.
 *
 * <p>Internal. Any thread may submit work.
 */
@NullMarked
package dev.ninegrid.server.pool;

import org.jspecify.annotations.NullMarked;
