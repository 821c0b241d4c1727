package dev.ninegrid.server.cluster;

import java.util.Set;

/**
 * One process in the cluster.
 *
 * @param id never 0, and different after a restart
 * @param name its cluster address
 */
public record NodeInfo(long id, String name, Set<NodeRole> roles) {
    public static final long NONE = 0;

    public boolean is(NodeRole role) {
        return roles.contains(role);
    }
}
