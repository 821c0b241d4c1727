/**
 * Stands between the frame loop and the database, so that neither waits for the other. Start at
 * {@link dev.ninegrid.server.saving.WorldStore}.
 *
 * <p>Any thread may call a store. It makes claims and commits on its writer thread, and runs queries on reader threads.
 */
@NullMarked
package dev.ninegrid.server.saving;

import org.jspecify.annotations.NullMarked;
