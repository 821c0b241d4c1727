package dev.ninegrid.bench.capacity;

import java.io.IOException;
import java.time.Duration;
import java.util.Optional;

/** Finds the most players that a server holds for a full minute. */
final class CapacitySearch {
    static final Duration HOLD = Duration.ofSeconds(60);
    static final Duration GLANCE = Duration.ofSeconds(15);
    static final double PRECISION = 1.07;

    private static final int MOST_PLAYERS = 18_000;

    interface TownTrial {
        TrialResult run(int players, Duration length) throws IOException, InterruptedException;
    }

    private CapacitySearch() {}

    /**
     * Steps the load up or down by a factor until the outcome changes, and then bisects. Only a full minute's trial
     * counts. The steps are small because a load far past the limit takes minutes to join.
     */
    static Optional<TrialResult> mostHeld(double guess, double step, TownTrial trial)
            throws IOException, InterruptedException {
        int holds = 0;
        int fails = MOST_PLAYERS;
        for (double next = guess; fails > PRECISION * holds + 50; ) {
            int players = Math.max(holds + 50, (int) Math.round(next / 50) * 50);
            if (trial.run(players, GLANCE).holds()) {
                holds = players;
            } else {
                fails = players;
            }
            double between = (holds + fails) / 2.0;
            next = holds == players ? Math.min(between, step * holds) : Math.max(between, fails / step - 50);
        }
        for (; holds > 0; holds = holds * 95 / 5_000 * 50) {
            TrialResult minute = trial.run(holds, HOLD);
            if (minute.holds()) {
                return Optional.of(minute);
            }
        }
        return Optional.empty();
    }
}
