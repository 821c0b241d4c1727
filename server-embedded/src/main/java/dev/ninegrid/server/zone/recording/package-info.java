/**
 * Encodes what is needed to run a zone again: checkpoints, external events, and the private state to compare with. Only
 * the zone's thread calls it.
 */
@NullMarked
package dev.ninegrid.server.zone.recording;

import org.jspecify.annotations.NullMarked;
