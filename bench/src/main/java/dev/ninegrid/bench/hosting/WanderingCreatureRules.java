package dev.ninegrid.bench.hosting;

import dev.ninegrid.api.Event;
import dev.ninegrid.api.Game;
import dev.ninegrid.api.Player;
import dev.ninegrid.api.Rules;
import dev.ninegrid.api.Unit;
import java.util.random.RandomGenerator;

/** Rules under which a zone's creatures never rest. Each walk has its own path search. */
public final class WanderingCreatureRules implements Game {
    private static final double REACH = 12;

    @Override
    public void define(Rules rules) {
        rules.on(
                Event.ZoneStarted.class,
                started -> started.zone().areas("den").forEach(den -> {
                    for (int left = Integer.parseInt(den.name()); left > 0; left--) {
                        wander(started.zone().spawn("rat", den.randomPoint()));
                    }
                }));
        rules.on(Event.UnitArrived.class, arrived -> wander(arrived.unit()));
        rules.action("shove", action -> action.player().push(action.point().plus(1, 0), 1));
    }

    private static void wander(Unit unit) {
        if (!(unit instanceof Player)) {
            RandomGenerator random = unit.zone().random();
            unit.walkTo(unit.position().plus(random.nextDouble(-REACH, REACH), random.nextDouble(-REACH, REACH)));
        }
    }
}
