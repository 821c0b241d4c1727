package dev.ninegrid.protocol.net;

import java.time.Duration;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;

/** The pauses between tries to connect: from a quarter of a second, doubling up to five. */
public final class Backoff {
    private static final Duration FIRST = Duration.ofMillis(250);
    private static final Duration LONGEST = Duration.ofSeconds(5);

    private final RandomGenerator random;
    private int pauses;

    public Backoff(long seed) {
        random = new SplittableRandom(seed);
    }

    /** At random, so that those whom one fault cut off do not all come back at one moment. */
    public Duration next() {
        long longest = Math.min(LONGEST.toNanos(), FIRST.toNanos() << Math.min(Byte.SIZE, pauses++));
        return Duration.ofNanos(random.nextLong(longest / 2, longest));
    }

    /** Since the last reset. */
    public int pauses() {
        return pauses;
    }

    public void reset() {
        pauses = 0;
    }
}
