package dev.ninegrid.server.cluster;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;

/**
 * What nodes have claimed, of which the last claim counts. Notes from two nodes can overtake each other, so a claim
 * holds again if a later one is taken back.
 */
public final class LatestClaim<V> {
    private final Deque<NodeClaim<V>> newestFirst = new ArrayDeque<>(2);

    record NodeClaim<V>(long node, V value) {}

    public void put(long node, V value) {
        remove(node);
        newestFirst.addFirst(new NodeClaim<>(node, value));
    }

    /** Tells whether it was the one that counted. */
    public boolean remove(long node) {
        boolean counted = node() == node;
        newestFirst.removeIf(claim -> claim.node() == node);
        return counted;
    }

    public void removeValue(V value) {
        newestFirst.removeIf(claim -> claim.value().equals(value));
    }

    /** {@link NodeInfo#NONE} if there is no claim. */
    public long node() {
        return newestFirst.isEmpty() ? NodeInfo.NONE : newestFirst.getFirst().node();
    }

    public Optional<V> value() {
        return Optional.ofNullable(newestFirst.peekFirst()).map(NodeClaim::value);
    }
}
