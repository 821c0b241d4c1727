package dev.ninegrid.fx.workbench.network;

import dev.ninegrid.client.GameClient;
import java.time.Duration;

/** Stalls the client's link for the Queue tool and the tour, and tells both how long the stall will last. */
public final class StallTrigger {
    /** Short enough that the client catches up by playing faster. */
    public static final Duration SHORT = Duration.ofMillis(800);

    /** Long enough that the client skips ahead. */
    static final Duration LONG = Duration.ofSeconds(2);

    private final GameClient client;
    private long endNanos;
    private int count;

    public StallTrigger(GameClient client) {
        this.client = client;
    }

    /** Does nothing during a stall, because several in a row would add up to a silence that ends the connection. */
    public void stall(Duration duration) {
        if (remaining().isZero()) {
            endNanos = client.clockNanos() + duration.toNanos();
            count++;
            client.stall(duration);
        }
    }

    /** Zero while the link is not stalled. */
    public Duration remaining() {
        return Duration.ofNanos(count == 0 ? 0 : Math.max(0, endNanos - client.clockNanos()));
    }

    /** How many stalls have begun. */
    public int count() {
        return count;
    }
}
