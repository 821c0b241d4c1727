package dev.ninegrid.server.zone.external;

import java.util.SplittableRandom;
import java.util.random.RandomGenerator;

/** Gives the same uniform numbers as a {@link SplittableRandom} with the same seed, but its state can be read and restored. */
public final class ZoneRandom implements RandomGenerator {
    /** What each draw adds to the state of a {@link SplittableRandom} that was made from a seed. */
    private static final long INCREMENT = 0x9E3779B97F4A7C15L;

    private long state;

    public ZoneRandom(long seed) {
        state = seed;
    }

    /** A generator that is given this as its seed continues the sequence. */
    public long state() {
        return state;
    }

    public void restore(long earlierState) {
        state = earlierState;
    }

    @Override
    public long nextLong() {
        return advance().nextLong();
    }

    @Override
    public int nextInt() {
        return advance().nextInt();
    }

    /** The JDK's own algorithms for these distributions are not specified, and may change between versions. */
    @Override
    public double nextGaussian() {
        return StrictMath.sqrt(2 * nextExponential()) * StrictMath.cos(2 * StrictMath.PI * nextDouble());
    }

    @Override
    public double nextGaussian(double mean, double deviation) {
        if (deviation < 0) {
            throw new IllegalArgumentException("A standard deviation cannot be " + deviation + ". Give 0 or more.");
        }
        return mean + deviation * nextGaussian();
    }

    @Override
    public double nextExponential() {
        return -StrictMath.log1p(-nextDouble());
    }

    private SplittableRandom advance() {
        var generator = new SplittableRandom(state);
        state += INCREMENT;
        return generator;
    }
}
