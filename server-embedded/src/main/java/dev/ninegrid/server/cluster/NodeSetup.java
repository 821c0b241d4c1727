package dev.ninegrid.server.cluster;

import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The settings of a cluster node.
 *
 * @param address where the other nodes reach it; port 0 means any free port
 * @param seeds the nodes to join through, the same list on all nodes; with none, this node starts a cluster
 * @param key a PEM file with a private key and its certificates, of which the last is trusted; null for no TLS
 */
public record NodeSetup(
        Set<NodeRole> roles,
        InetSocketAddress address,
        List<InetSocketAddress> seeds,
        @Nullable Path key) {
    public NodeSetup {
        roles = Set.copyOf(roles);
        seeds = List.copyOf(seeds);
        if (key == null && !isOnLoopback(address, seeds)) {
            throw new IllegalArgumentException(
                    "Off loopback, nodes need mutual TLS. Make a key with 'ninegrid cluster key FILE', and give each node a copy as cluster_key.");
        }
    }

    private static boolean isOnLoopback(InetSocketAddress address, List<InetSocketAddress> seeds) {
        return Stream.concat(Stream.of(address), seeds.stream())
                .allMatch(node -> node.getAddress().isLoopbackAddress());
    }

    public boolean isOnLoopback() {
        return isOnLoopback(address, seeds);
    }

    /** Whether any of its roles takes connections from players. */
    public boolean acceptsPlayers() {
        return !roles.equals(Set.of(NodeRole.ZONE));
    }
}
