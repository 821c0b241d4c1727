package dev.ninegrid.server.cluster;

import dev.ninegrid.protocol.wire.Nodes;
import dev.ninegrid.protocol.wire.Nodes.NodeMessage;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/** What a node needs from a cluster toolkit: membership, placement and messaging. Any thread may call it. */
public interface ClusterTransport {
    /** Sharding places slots, not zones. A zone's slot is its id modulo this number, and later zones reuse slots. */
    int SLOTS = 10_000;

    /** How long a message for a zone may wait while that zone moves to another node. */
    Duration ZONE_MESSAGE_TIMEOUT = Duration.ofSeconds(5);

    static int slotOf(int zone) {
        return zone % SLOTS;
    }

    /** Receives cluster events and messages, on the executor that is passed to {@link #join}. */
    interface TransportListener {
        /** Also called for this node itself, and for nodes that are still joining. */
        void joined(NodeInfo node);

        void reachable(long node, boolean isReachable);

        /** The node has left permanently, and no more messages come from it. */
        void gone(long node);

        void receive(long from, NodeMessage envelope, long arrivedNanos);

        /** A message for a zone whose slot is placed on this node. */
        void receive(Nodes.ToZone message);

        /** Moves the slot's zones away. The slot is placed on another node once the future completes. */
        CompletableFuture<Void> vacate(int slot);

        /** This node now runs the singleton. That happens at most once for each kind. */
        void startSingleton(Nodes.Singleton.Kind kind);

        /** Stops the singleton. Another node starts it once the future completes. */
        CompletableFuture<Void> stopSingleton(Nodes.Singleton.Kind kind);
    }

    NodeInfo self();

    InetSocketAddress address();

    /** Completes when this node is up, or fails with a message for the operator. */
    CompletableFuture<Void> join(TransportListener listener, Executor loop);

    /** Completes with a message for the operator if this node is removed from the cluster against its will. */
    CompletableFuture<String> expulsion();

    /** Leaves gracefully, and then completes {@link #expulsion} with this reason. */
    void withdraw(String why);

    /** Messages to one node arrive exactly once and in order, until that node leaves. */
    void send(long node, NodeMessage envelope);

    /** Whether messages to the node have been queued for so long that frames for it should be dropped. */
    boolean isBackedUp(long node);

    /** Sends by zone id, and places the zone's slot if it has no node yet. The message may be lost. */
    void send(Nodes.ToZone message);

    /** The bytes of all messages to other nodes and to zones, excluding the toolkit's own traffic. */
    long bytesSent();

    /** Hands over this node's slots, then its singletons, and then leaves the cluster. */
    CompletableFuture<Void> leave();

    /** Stops without telling the other nodes, and blocks until it has. */
    void close();
}
