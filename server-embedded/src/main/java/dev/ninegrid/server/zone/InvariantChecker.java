package dev.ninegrid.server.zone;

import dev.ninegrid.api.Zone;
import dev.ninegrid.server.game.rules.Handler;
import dev.ninegrid.server.game.rules.HandlerDispatcher;
import dev.ninegrid.server.game.rules.RuleSet;
import java.util.ArrayList;
import java.util.Optional;

/** Evaluates a game's invariants. Only the simulated world does so, and never a live server. */
public final class InvariantChecker {
    private InvariantChecker() {}

    /**
     * The first invariant that is false. One that throws or changes anything is reported as a handler's fault instead.
     * Call between frames.
     */
    public static Optional<RuleSet.Invariant> firstBroken(ZoneSimulation zone, RuleSet rules) {
        HandlerDispatcher dispatcher = zone.dispatcher();
        var broken = new ArrayList<RuleSet.Invariant>();
        for (RuleSet.Invariant invariant : rules.invariants()) {
            var check = new Handler<Zone>(invariant.id(), api -> {
                boolean holds = invariant.code().test(api);
                if (dispatcher.transaction().hasChanges()) {
                    throw new IllegalStateException("An invariant may only read, since a live server never calls it."
                            + " Make the change in the handler of an action or an event.");
                }
                if (!holds) {
                    broken.add(invariant);
                }
            });
            dispatcher.run(check, zone.api(), () -> "the " + invariant.id().description(), null);
        }
        return broken.stream().findFirst();
    }
}
