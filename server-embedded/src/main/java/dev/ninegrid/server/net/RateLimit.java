package dev.ninegrid.server.net;

import io.github.bucket4j.Bucket;
import io.github.bucket4j.TimeMeter;
import io.github.bucket4j.local.SynchronizationStrategy;
import io.netty.util.concurrent.Ticker;
import java.time.Duration;

/** How often a client may do something: so many times at once, and then once in each period. */
public record RateLimit(int burst, Duration period) {
    /** The burst is more than an honest client piles up behind a link that stalls for as long as it may. */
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
