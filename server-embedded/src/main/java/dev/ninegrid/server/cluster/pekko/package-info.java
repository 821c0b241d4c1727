/**
 * The cluster transport, on Apache Pekko. Nothing else imports Pekko, and a single server never loads this package.
 *
 * <p>Internal. Actors run on Pekko's dispatchers, and hand every event to the control thread.
 */
@NullMarked
package dev.ninegrid.server.cluster.pekko;

import org.jspecify.annotations.NullMarked;
