package dev.ninegrid.server.cluster;

import dev.ninegrid.protocol.wire.Nodes.Note;

/** A note as it has arrived. */
public record ReceivedMessage(long from, Note note, long arrivedNanos) {}
