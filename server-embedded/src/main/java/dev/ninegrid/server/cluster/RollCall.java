package dev.ninegrid.server.cluster;

import dev.ninegrid.server.store.Order;
import dev.ninegrid.server.store.Orders;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.Optional;

/** Finds out through the database whether a cluster runs on it, which a partition would hide from the network. */
record RollCall(Orders orders) {
    /** Nodes look for orders twice a second. */
    private static final Duration PATIENCE = Duration.ofMillis(1_500);

    /** Blocks, and gives the address of a node that runs. */
    Optional<String> anyNode() throws IOException {
        long order = orders.place(Order.Kind.ROLL_CALL, null, "", PATIENCE);
        try {
            Thread.sleep(PATIENCE.toMillis());
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("The start was interrupted. Try again.");
        }
        String answer = orders.answerTo(order).orElse("");
        orders.end(order);
        return answer.lines().filter(line -> !line.isEmpty()).findFirst();
    }
}
