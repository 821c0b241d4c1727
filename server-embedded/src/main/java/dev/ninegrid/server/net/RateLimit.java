package dev.ninegrid.server.net;

import io.github.bucket4j.Bucket;
import io.github.bucket4j.TimeMeter;
import io.github.bucket4j.local.SynchronizationStrategy;
import io.netty.util.concurrent.Ticker;
import java.time.Duration;

/** A token bucket's settings: a client may act {@code burst} times at once, and then once per period. */
public record RateLimit(int burst, Duration period) {
    /** The burst exceeds what a well-behaved client queues during the longest stall that does not disconnect it. */
    static final RateLimit MESSAGES = perSecond(1_000, 100);

    public static RateLimit perSecond(int burst, int times) {
        return new RateLimit(burst, Duration.ofSeconds(1).dividedBy(times));
    }

    long timesPerSecond() {
        return Duration.ofSeconds(1).dividedBy(period);
    }

    public Bucket newBucket(Ticker ticker) {
        return Bucket.builder()
                .withSynchronizationStrategy(SynchronizationStrategy.NONE)
                .withCustomTimePrecision(new TimeMeter() {
                    @Override
                    public long currentTimeNanos() {
                        return ticker.nanoTime();
                    }

                    @Override
                    public boolean isWallClockBased() {
                        return false;
                    }
                })
                .addLimit(limit -> limit.capacity(burst).refillGreedy(1, period))
                .build();
    }
}
