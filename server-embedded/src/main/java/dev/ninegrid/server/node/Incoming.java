package dev.ninegrid.server.node;

import dev.ninegrid.protocol.wire.Nodes.Note;

/** A note as it has arrived. */
record Incoming(long from, Note note, long arrivedNanos) {}
