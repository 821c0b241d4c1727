package dev.ninegrid.server.node;

import dev.ninegrid.protocol.wire.Nodes;
import io.netty.util.concurrent.Ticker;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The nodes of the cluster, and what each has last said of itself. */
final class Members {
    static final Duration STATUS_PERIOD = Duration.ofSeconds(1);

    private static final Duration STATUS_LIFETIME = STATUS_PERIOD.multipliedBy(3);

    private final Ticker ticker;
    private final Map<Long, Member> byId = new LinkedHashMap<>();

    final class Member {
        final Node node;
        boolean reachable = true;
        boolean backedUp;
        Nodes.Status status = Nodes.Status.getDefaultInstance();
        private @Nullable Long heardNanos;

        private Member(Node node) {
            this.node = node;
        }

        long id() {
            return node.id();
        }

        void hear(Nodes.Status news) {
            status = news;
            heardNanos = ticker.nanoTime();
        }

        /** Until its next status. */
        void doubt() {
            heardNanos = null;
        }

        /** Whether it is worth giving new work to. */
        boolean isWilling() {
            return reachable
                    && !status.getDraining()
                    && heardNanos != null
                    && ticker.nanoTime() - heardNanos < STATUS_LIFETIME.toNanos();
        }
    }

    Members(Ticker ticker) {
        this.ticker = ticker;
    }

    void add(Node node) {
        byId.put(node.id(), new Member(node));
    }

    void remove(long id) {
        byId.remove(id);
    }

    Optional<Member> withId(long id) {
        return Optional.ofNullable(byId.get(id));
    }

    boolean has(long id) {
        return byId.containsKey(id);
    }

    String nameOf(long id) {
        return withId(id).map(member -> member.node.name()).orElse("");
    }

    List<Member> all() {
        return List.copyOf(byId.values());
    }

    List<Member> of(NodeRole role) {
        return byId.values().stream().filter(member -> member.node.is(role)).toList();
    }

    /** Those that could take a zone. */
    List<Member> willingHosts() {
        return of(NodeRole.ZONE).stream().filter(Member::isWilling).toList();
    }
}
