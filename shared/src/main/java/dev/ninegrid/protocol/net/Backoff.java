package dev.ninegrid.protocol.net;

import java.time.Duration;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;

/** Exponential backoff between connection attempts: from a quarter of a second, doubling up to five seconds. */
public final class Backoff {
    private static final Duration FIRST = Duration.ofMillis(250);
    private static final Duration LONGEST = Duration.ofSeconds(5);

    private final RandomGenerator random;
    private int pauses;

    public Backoff(long seed) {
        random = new SplittableRandom(seed);
    }

    /**
     * The next delay. It is randomized, so that clients that lost their connections together do not all return at once.
     */
    public Duration next() {
        long longest = Math.min(LONGEST.toNanos(), FIRST.toNanos() << Math.min(Byte.SIZE, pauses++));
        return Duration.ofNanos(random.nextLong(longest / 2, longest));
    }

    /** The number of delays since the last reset. */
    public int pauses() {
        return pauses;
    }

    public void reset() {
        pauses = 0;
    }
}
