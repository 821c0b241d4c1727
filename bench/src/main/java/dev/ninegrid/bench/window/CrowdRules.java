package dev.ninegrid.bench.window;

import dev.ninegrid.api.Event;
import dev.ninegrid.api.Game;
import dev.ninegrid.api.Player;
import dev.ninegrid.api.Point;
import dev.ninegrid.api.Rules;
import dev.ninegrid.api.Unit;
import dev.ninegrid.api.Zone;

/**
 * Rules that fill the town's square with named characters who never stop walking. A window gets them just as it would
 * get players, but the server, which shares the machine, has no extra sockets to write to.
 */
public final class CrowdRules implements Game {
    private static final int SIZE = 1_000;

    @Override
    public void define(Rules rules) {
        rules.on(Event.ZoneStarted.class, started -> {
            for (int number = 1; number <= SIZE && started.zone().map().equals("town"); number++) {
                stroll(started.zone().spawn("citizen", somewhere(started.zone()), "Citizen " + number));
            }
        });
        rules.on(Event.UnitArrived.class, arrived -> stroll(arrived.unit()));
    }

    private static void stroll(Unit unit) {
        if (!(unit instanceof Player)) {
            unit.walkTo(somewhere(unit.zone()));
        }
    }

    /** A random point that is visible in the window, and on this side of the river. */
    private static Point somewhere(Zone zone) {
        return new Point(zone.random().nextDouble(53, 72), zone.random().nextDouble(60, 73));
    }
}
