package dev.ninegrid.simulation.explore;

import java.util.List;
import java.util.Random;
import java.util.function.ToDoubleFunction;

/** The players' random choices. It uses only those methods of {@link Random} whose results every JDK must keep. */
final class SeededRandom {
    private final Random random;

    SeededRandom(long seed) {
        // Random's first numbers are almost equal for neighbouring seeds, so the seed's bits are mixed first.
        long mixed = (seed + 1) * 0x9E3779B97F4A7C15L;
        mixed = (mixed ^ (mixed >>> 32)) * 0x9E3779B97F4A7C15L;
        random = new Random(mixed ^ (mixed >>> 29));
    }

    boolean chance(double probability) {
        return random.nextDouble() < probability;
    }

    /** Both ends are included. */
    int between(int least, int most) {
        return least + random.nextInt(most - least + 1);
    }

    double upTo(double most) {
        return random.nextDouble() * most;
    }

    <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    /** Picks with probabilities in proportion to the weights. The list must not be empty. */
    <T> T pick(List<T> choices, ToDoubleFunction<T> weight) {
        double[] sums = new double[choices.size()];
        double total = 0;
        for (int index = 0; index < sums.length; index++) {
            total += weight.applyAsDouble(choices.get(index));
            sums[index] = total;
        }
        double drawn = upTo(total);
        int index = 0;
        while (index < sums.length - 1 && sums[index] <= drawn) {
            index++;
        }
        return choices.get(index);
    }
}
