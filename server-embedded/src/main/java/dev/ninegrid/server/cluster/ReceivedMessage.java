package dev.ninegrid.server.cluster;

import dev.ninegrid.protocol.wire.Nodes.NodeMessage;

/** A message from a node, with its sender and arrival time. */
public record ReceivedMessage(long from, NodeMessage envelope, long arrivedNanos) {}
