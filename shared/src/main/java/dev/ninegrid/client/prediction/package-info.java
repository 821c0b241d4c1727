/**
 * Client-side prediction of the player's own unit, and its reconciliation with the server. Internal.
 *
 * <p>Everything here runs on the client's network thread, except the baking of navmeshes.
 */
@NullMarked
package dev.ninegrid.client.prediction;

import org.jspecify.annotations.NullMarked;
