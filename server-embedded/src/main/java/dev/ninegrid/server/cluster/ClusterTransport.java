package dev.ninegrid.server.cluster;

import dev.ninegrid.protocol.wire.Nodes;
import dev.ninegrid.protocol.wire.Nodes.Note;
import java.net.InetSocketAddress;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/** What a node needs of a cluster toolkit: membership, placement, and ways to the others. Any thread may call it. */
public interface ClusterTransport {
    /** Zones are placed by their slots, of which a zone's id is one of many generations. */
    int SLOTS = 10_000;

    static int slotOf(int zone) {
        return zone % SLOTS;
    }

    /** It is called on the loop that is given with it. */
    interface TransportListener {
        /** Also for this node, and for those that are not up yet. */
        void joined(NodeInfo node);

        void reachable(long node, boolean isReachable);

        /** For good: nothing more comes from it. */
        void gone(long node);

        void receive(long from, Note note, long arrivedNanos);

        /** For a zone whose slot has been placed on this node. */
        void receive(Nodes.ToZone message);

        /** The slot is placed elsewhere once this has completed. */
        CompletableFuture<Void> vacate(int slot);

        /** This node is the one of its role to hold the office. That happens once at most. */
        void startSingleton(Nodes.Office.Kind office);

        /** The next one is appointed once this has completed. */
        CompletableFuture<Void> stopSingleton(Nodes.Office.Kind office);
    }

    NodeInfo self();

    InetSocketAddress address();

    /** Completes when this node is up, and else fails with a sentence for the operator. */
    CompletableFuture<Void> join(TransportListener listener, Executor loop);

    /** Completes, with a sentence for the operator, if the node is put out of the cluster. */
    CompletableFuture<String> expulsion();

    /** Leaves in good order, and then counts as expelled for this reason. */
    void withdraw(String why);

    /** Notes to one node arrive once and in order, until it is gone. */
    void send(long node, Note note);

    /** Whether notes for a node have waited for so long that no frame is worth adding. */
    boolean isBackedUp(long node);

    /** It places the zone's slot if need be. The message may be lost. */
    void send(Nodes.ToZone message);

    /** Of notes to other nodes and of mail to zones, without the toolkit's own. */
    long bytesSent();

    /** Vacates its slots, then leaves its offices, and then the cluster. */
    CompletableFuture<Void> leave();

    /** Ends without a word, and blocks until it has. */
    void close();
}
