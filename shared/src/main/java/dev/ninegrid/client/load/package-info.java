/**
 * Light clients for load tests: they send a server what a real client sends, but simulate nothing, so that one core can
 * run thousands.
 *
 * <p>Internal. Each client runs on one of a {@link dev.ninegrid.client.Connector}'s network threads.
 */
@NullMarked
package dev.ninegrid.client.load;

import org.jspecify.annotations.NullMarked;
