/** Internal: the fabric of a cluster, on Apache Pekko. Nothing else imports Pekko, and a server that runs alone never loads it. */
@NullMarked
package dev.ninegrid.server.cluster.pekko;

import org.jspecify.annotations.NullMarked;
