package dev.ninegrid.server.cluster.pekko;

import dev.ninegrid.server.store.admin.AdminOrder;
import dev.ninegrid.server.store.admin.AdminOrderTable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Asks through the database whether a cluster already uses it, which a network partition could otherwise hide. */
final class ClusterDiscovery {
    /** Nodes look for orders twice a second. */
    private static final Duration TIMEOUT = Duration.ofMillis(1_500);

    /** Long enough for the asking node to found a cluster, whose nodes then answer for themselves. */
    private static final Duration LIFETIME = Duration.ofSeconds(15);

    private final AdminOrderTable orders;
    private final List<Long> unanswered = new ArrayList<>();

    ClusterDiscovery(AdminOrderTable orders) {
        this.orders = orders;
    }

    /** Blocks. Returns the address of a running node, or of one that asked earlier and so will found the cluster. */
    Optional<String> otherNode(String self) throws IOException {
        long order = orders.place(AdminOrder.OrderKind.ROLL_CALL, null, self, LIFETIME);
        pause();
        Optional<String> other = orders.answerTo(order)
                .orElse("")
                .lines()
                .filter(line -> !line.isEmpty())
                .findFirst();
        if (other.isEmpty()) {
            other = orders.reasonOfOldest(AdminOrder.OrderKind.ROLL_CALL).filter(caller -> !caller.equals(self));
        }
        if (other.isEmpty()) {
            unanswered.add(order);
        } else {
            orders.end(order);
        }
        return other;
    }

    /**
     * Withdraws this node's requests, after waiting out those of other nodes. Call once this node answers them. Blocks.
     */
    void end() throws IOException {
        pause();
        for (long order : unanswered) {
            orders.end(order);
        }
    }

    private static void pause() throws InterruptedIOException {
        try {
            Thread.sleep(TIMEOUT.toMillis());
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("The start was interrupted. Try again.");
        }
    }
}
