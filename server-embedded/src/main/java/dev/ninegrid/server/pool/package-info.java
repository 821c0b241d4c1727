/**
 * Runs the work that must not hold up a frame, shared fairly between zones.
 *
 * <p>Internal. Any thread may submit work.
 */
@NullMarked
package dev.ninegrid.server.pool;

import org.jspecify.annotations.NullMarked;
