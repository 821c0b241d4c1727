package dev.ninegrid.server.node;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;

/**
 * What nodes have claimed, of which the last claim counts. Notes from two nodes can overtake each other, so a claim
 * holds again if a later one is taken back.
 */
final class Latest<V> {
    private final Deque<Claimed<V>> newestFirst = new ArrayDeque<>(2);

    record Claimed<V>(long node, V value) {}

    void put(long node, V value) {
        remove(node);
        newestFirst.addFirst(new Claimed<>(node, value));
    }

    /** Tells whether it was the one that counted. */
    boolean remove(long node) {
        boolean counted = node() == node;
        newestFirst.removeIf(claim -> claim.node() == node);
        return counted;
    }

    void removeValue(V value) {
        newestFirst.removeIf(claim -> claim.value().equals(value));
    }

    /** {@link Node#NONE} if there is no claim. */
    long node() {
        return newestFirst.isEmpty() ? Node.NONE : newestFirst.getFirst().node();
    }

    Optional<V> value() {
        return Optional.ofNullable(newestFirst.peekFirst()).map(Claimed::value);
    }
}
