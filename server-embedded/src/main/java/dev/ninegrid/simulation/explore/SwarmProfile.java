package dev.ninegrid.simulation.explore;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/**
 * The mix of one seed's run. Each seed nearly leaves out some activities and faults, and stresses others (swarm testing).
 * That reaches states which an even mix rarely does, since there one activity undoes what another has built up.
 *
 * @param focus the chance that the player of one step also takes the next
 * @param rivalry the chance that another player goes for the same target
 * @param faultRate the chance of a fault before an ordinary step
 * @param commitDelay the frames that the database takes for a commit
 */
record SwarmProfile(
        int players,
        int steps,
        Map<Activity, Double> activities,
        List<FaultKind> faults,
        double focus,
        double rivalry,
        double faultRate,
        int commitDelay) {
    private static final int SHORT_RUN_STEPS = 150;
    private static final int LONG_RUN_STEPS = 1_200;
    private static final int SEEDS_PER_LONG_RUN = 20;

    /**
     * Most runs are short and crowded. Every twentieth is long, with few faults and one or two players who keep to their
     * quests, so that it reaches the later parts of a game.
     */
    static SwarmProfile draw(long seed, RunSettings settings, SeededRandom random) {
        boolean isLong = Math.floorMod(seed, SEEDS_PER_LONG_RUN) == 0;
        var activities = new EnumMap<Activity, Double>(Activity.class);
        for (Activity activity : Activity.values()) {
            double emphasis = isLong ? 1 : random.pick(List.of(0.02, 1.0, 1.0, 4.0));
            activities.put(activity, activity.usualWeight() * emphasis);
        }
        if (isLong || random.chance(0.25)) {
            activities.put(Activity.FOLLOW_QUEST, isLong ? 150.0 : 60.0);
        }
        if (isLong || random.chance(0.25)) {
            activities.put(Activity.SURVEY, isLong ? 30.0 : 400.0);
        }
        if (isLong) {
            activities.put(Activity.REVISIT_DIALOG, 150.0);
        }
        List<FaultKind> faults = new ArrayList<>();
        for (FaultKind fault : FaultKind.values()) {
            if (random.chance(0.6)) {
                faults.add(fault);
            }
        }
        int players = isLong ? random.between(1, 2) : random.pick(List.of(1, 2, 2, 2, 3, 3, 4));
        return new SwarmProfile(
                settings.players().orElse(players),
                settings.steps().orElse(isLong ? LONG_RUN_STEPS : SHORT_RUN_STEPS),
                activities,
                faults,
                random.pick(List.of(0.5, 0.8, 0.95)),
                isLong ? 0.1 : random.pick(List.of(0.1, 0.3, 0.6)),
                isLong ? 0.003 : random.pick(List.of(0.01, 0.03, 0.06)),
                faults.contains(FaultKind.CRASH) ? random.pick(List.of(0, 5, 60)) : 0);
    }

    double weightOf(Activity activity) {
        return activities.getOrDefault(activity, 0.0);
    }
}
