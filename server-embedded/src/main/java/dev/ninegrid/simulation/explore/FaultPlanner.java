package dev.ninegrid.simulation.explore;

import dev.ninegrid.simulation.step.Step;
import dev.ninegrid.world.FrameRate;
import java.util.ArrayList;
import java.util.List;

/** Decides when a fault strikes, and lists its steps. */
final class FaultPlanner {
    private static final List<Integer> DOWNTIME_SECONDS = List.of(0, 5, 120, 3_600, 200_000);

    /** Each of them loads the game's classes again, which takes as long as thousands of frames. */
    private static final int STEPS_PER_SERVER_FAULT = 50;

    private final SwarmProfile profile;
    private final SeededRandom random;
    private int serverFaultsLeft;

    /** When a fault may strike. Bugs gather where something is half done, so a fault is likelier there. */
    enum Moment {
        ORDINARY(1),
        UNDER_ATTACK(2),
        INTERACTION_OPEN(2),
        JUST_TRIED(2),
        JUST_TRAVELLED(3),
        JUST_REWARDED(5),
        JUST_TARGETED(8);

        private final double factor;

        Moment(double factor) {
            this.factor = factor;
        }
    }

    FaultPlanner(SwarmProfile profile, SeededRandom random) {
        this.profile = profile;
        this.random = random;
        serverFaultsLeft = 1 + profile.steps() / STEPS_PER_SERVER_FAULT;
    }

    /** Usually empty. A fault that logs the player out may leave them so, for the others to miss. */
    List<Step> maybeStrike(String player, Moment moment) {
        List<FaultKind> possible = profile.faults().stream()
                .filter(fault -> serverFaultsLeft > 0 || !fault.affectsServer())
                .toList();
        if (possible.isEmpty() || !random.chance(profile.faultRate() * moment.factor)) {
            return List.of();
        }
        return stepsOf(random.pick(possible, FaultKind::weight), player);
    }

    /** Being dead or frozen is rare and short, and often half saved, so every seed interrupts it now and then. */
    List<Step> maybeInterrupt(String player) {
        return random.chance(0.4)
                ? stepsOf(FaultKind.LOG_OUT_AND_IN, player)
                : maybeStrike(player, Moment.JUST_TARGETED);
    }

    /** Whatever the seed's mix, a player who has been targeted in a new way may leave before it takes effect. */
    List<Step> maybeLeave(String player) {
        return random.chance(0.4) ? stepsOf(FaultKind.LOG_OUT, player) : List.of();
    }

    private List<Step> stepsOf(FaultKind fault, String player) {
        serverFaultsLeft -= fault.affectsServer() ? 1 : 0;
        var steps = new ArrayList<Step>();
        if (random.chance(fault == FaultKind.CRASH ? 0.6 : 0.2)) {
            // This moves the fault across the saves and short timers that the last step has started.
            steps.add(new Step.Wait(random.between(1, 3 * FrameRate.PER_SECOND)));
        }
        Step join = new Step.Join(player);
        steps.addAll(
                switch (fault) {
                    case LOG_OUT -> List.of(new Step.Leave(player), ActivityPlanner.randomWait(random));
                    case LOG_OUT_AND_IN -> List.of(new Step.Leave(player), join);
                    case DROP_LINK ->
                        random.chance(0.3)
                                ? List.of(new Step.DropLink(player))
                                : List.of(
                                        new Step.DropLink(player),
                                        ActivityPlanner.randomWait(random),
                                        new Step.Reconnect(player));
                    case SECOND_LOGIN -> List.of(new Step.SecondLogin(player));
                    case RELOAD -> List.of(new Step.Reload());
                    case RESTART -> List.of(new Step.Restart(random.pick(DOWNTIME_SECONDS)), join);
                    case CRASH -> List.of(new Step.Crash(random.between(0, 2)), join);
                });
        return steps;
    }
}
