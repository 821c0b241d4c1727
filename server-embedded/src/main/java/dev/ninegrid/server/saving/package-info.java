/**
 * Stands between the frame loop and the database, so that neither waits for the other.
 *
 * <p>Internal. Any thread may call it.
 */
@NullMarked
package dev.ninegrid.server.saving;

import org.jspecify.annotations.NullMarked;
