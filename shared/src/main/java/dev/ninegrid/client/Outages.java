package dev.ninegrid.client;

import java.time.Duration;

/**
 * The stalls and the disconnection that the network simulator schedules.
 *
 * @param stall how long each stall lasts; zero for none
 * @param stallEvery from the start of one to the start of the next
 * @param cutAfter from first connecting; zero for never
 */
public record Outages(Duration stall, Duration stallEvery, Duration cutAfter) {
    public static final Outages NONE = new Outages(Duration.ZERO, Duration.ofSeconds(10), Duration.ZERO);

    public Outages {
        if (stall.isNegative() || cutAfter.isNegative() || stall.compareTo(stallEvery) >= 0) {
            throw new IllegalArgumentException(
                    "A stall must end before the next begins. Make it shorter, or the stalls rarer.");
        }
    }
}
