/**
 * What the parts of a zone use to stay reproducible: the one way to ask for anything that depends on wall time, other
 * threads or the database, and the means to put their state into a checkpoint. Only the zone's thread calls it.
 */
@NullMarked
package dev.ninegrid.server.zone.external;

import org.jspecify.annotations.NullMarked;
