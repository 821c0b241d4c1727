package dev.ninegrid.server.cluster.pekko;

import dev.ninegrid.server.store.admin.AdminOrder;
import dev.ninegrid.server.store.admin.AdminOrderTable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Finds out through the database whether a cluster runs on it, which a partition would hide from the network. */
final class ClusterDiscovery {
    /** Nodes look for orders twice a second. */
    private static final Duration PATIENCE = Duration.ofMillis(1_500);

    /** Time to found a cluster, whose nodes then answer for themselves. */
    private static final Duration LIFETIME = Duration.ofSeconds(15);

    private final AdminOrderTable orders;
    private final List<Long> unanswered = new ArrayList<>();

    ClusterDiscovery(AdminOrderTable orders) {
        this.orders = orders;
    }

    /** Blocks, and gives the address of a node that runs, or that has called earlier and so will found the cluster. */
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

    /** Call once this node answers calls. It blocks until those made before that are over. */
    void end() throws IOException {
        pause();
        for (long order : unanswered) {
            orders.end(order);
        }
    }

    private static void pause() throws InterruptedIOException {
        try {
            Thread.sleep(PATIENCE.toMillis());
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("The start was interrupted. Try again.");
        }
    }
}
