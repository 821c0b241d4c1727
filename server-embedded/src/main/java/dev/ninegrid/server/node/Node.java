package dev.ninegrid.server.node;

import java.util.Set;

/**
 * One run of one process in the cluster.
 *
 * @param id never 0, and another after a restart
 * @param name its cluster address
 */
public record Node(long id, String name, Set<NodeRole> roles) {
    static final long NONE = 0;

    public boolean is(NodeRole role) {
        return roles.contains(role);
    }
}
