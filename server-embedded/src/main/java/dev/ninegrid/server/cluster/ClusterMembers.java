package dev.ninegrid.server.cluster;

import dev.ninegrid.protocol.wire.Nodes;
import io.netty.util.concurrent.Ticker;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The nodes of the cluster, each with its latest status. */
public final class ClusterMembers {
    public static final Duration STATUS_PERIOD = Duration.ofSeconds(1);

    private static final Duration STATUS_LIFETIME = STATUS_PERIOD.multipliedBy(3);

    private final Ticker ticker;
    private final Map<Long, ClusterMember> byId = new LinkedHashMap<>();

    public final class ClusterMember {
        private final NodeInfo node;
        private boolean reachable = true;
        private boolean backedUp;
        private Nodes.Status status = Nodes.Status.getDefaultInstance();
        private @Nullable Long statusNanos;

        private ClusterMember(NodeInfo node) {
            this.node = node;
        }

        public long id() {
            return node.id();
        }

        public NodeInfo node() {
            return node;
        }

        public Nodes.Status status() {
            return status;
        }

        public boolean isReachable() {
            return reachable;
        }

        public void setReachable(boolean value) {
            reachable = value;
        }

        /** Whether messages to it were backed up at the last check. */
        public boolean isBackedUp() {
            return backedUp;
        }

        public void setBackedUp(boolean value) {
            backedUp = value;
        }

        /** Counts a player who has been sent to its gate, until its next status includes them. */
        public void addLoad() {
            status = status.toBuilder().setLoad(status.getLoad() + 1).build();
        }

        public void updateStatus(Nodes.Status update) {
            status = update;
            statusNanos = ticker.nanoTime();
        }

        /** Makes the node unavailable until its next status arrives. */
        public void markUnresponsive() {
            statusNanos = null;
        }

        /** Whether it can take new work: it is reachable, is not draining, and has sent a recent status. */
        public boolean isAvailable() {
            return reachable
                    && !status.getDraining()
                    && statusNanos != null
                    && ticker.nanoTime() - statusNanos < STATUS_LIFETIME.toNanos();
        }
    }

    ClusterMembers(Ticker ticker) {
        this.ticker = ticker;
    }

    public void add(NodeInfo node) {
        byId.put(node.id(), new ClusterMember(node));
    }

    void remove(long id) {
        byId.remove(id);
    }

    public Optional<ClusterMember> withId(long id) {
        return Optional.ofNullable(byId.get(id));
    }

    public boolean has(long id) {
        return byId.containsKey(id);
    }

    public String nameOf(long id) {
        return withId(id).map(member -> member.node.name()).orElse("");
    }

    public List<ClusterMember> all() {
        return List.copyOf(byId.values());
    }

    public List<ClusterMember> of(NodeRole role) {
        return byId.values().stream().filter(member -> member.node.is(role)).toList();
    }

    /** The nodes that could run another zone. */
    public List<ClusterMember> availableZoneNodes() {
        return of(NodeRole.ZONE).stream().filter(ClusterMember::isAvailable).toList();
    }
}
