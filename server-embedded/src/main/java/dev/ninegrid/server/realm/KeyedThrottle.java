package dev.ninegrid.server.realm;

import dev.ninegrid.protocol.wire.Wire.Closed.Code;
import dev.ninegrid.server.net.DisconnectException;
import dev.ninegrid.server.net.RateLimit;
import dev.ninegrid.text.UserMessage;
import io.github.bucket4j.Bucket;
import io.netty.util.concurrent.Ticker;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** A rate limit that is counted separately for each key. Thread-safe. */
final class KeyedThrottle<K> {
    private final RateLimit limit;
    private final Ticker ticker;
    private final UserMessage reason;
    private final Map<K, Bucket> buckets = new LruMap<>();

    KeyedThrottle(RateLimit limit, Ticker ticker, UserMessage reason) {
        this.limit = limit;
        this.ticker = ticker;
        this.reason = reason;
    }

    synchronized void check(K who) throws DisconnectException {
        Bucket bucket = buckets.get(who);
        long wait = bucket == null ? 0 : bucket.estimateAbilityToConsume(1).getNanosToWaitForRefill();
        if (wait > 0) {
            throw new DisconnectException(
                    Code.THROTTLED,
                    UserMessage.sentences(
                            reason, UserMessage.of("Try again in %d s.", 1 + TimeUnit.NANOSECONDS.toSeconds(wait))));
        }
    }

    synchronized void count(K who) {
        buckets.computeIfAbsent(who, unused -> limit.newBucket(ticker)).consumeIgnoringRateLimits(1);
    }
}
