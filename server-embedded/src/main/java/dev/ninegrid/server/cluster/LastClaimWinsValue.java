package dev.ninegrid.server.cluster;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;

/**
 * A value that several nodes may claim, of which the latest claim counts. Messages from two nodes can overtake each
 * other, so an earlier claim counts again when a later one is withdrawn.
 */
public final class LastClaimWinsValue<V> {
    private final Deque<NodeClaim<V>> newestFirst = new ArrayDeque<>(2);

    record NodeClaim<V>(long node, V value) {}

    public void put(long node, V value) {
        remove(node);
        newestFirst.addFirst(new NodeClaim<>(node, value));
    }

    /** Withdraws the node's claim. Returns whether that was the current one. */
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
