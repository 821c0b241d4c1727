package dev.ninegrid.bench.window;

import dev.ninegrid.api.Attribute;
import dev.ninegrid.api.Event;
import dev.ninegrid.api.Game;
import dev.ninegrid.api.Player;
import dev.ninegrid.api.Point;
import dev.ninegrid.api.Rules;
import dev.ninegrid.api.Unit;
import dev.ninegrid.api.Zone;
import java.util.List;

/**
 * Rules that fill the town's square with named characters who never stop walking. A window gets them just as it would
 * get players, but the server, which shares the machine, has no extra sockets to write to.
 */
public final class CrowdRules implements Game {
    static final List<String> LAYERS = List.of("body", "armor", "hat", "sword");

    /** The sprites for each layer, which makes 256 combinations. */
    static final int CHOICES = 4;

    private static final int SIZE = 1_000;
    private static final List<Attribute<String>> WORN = LAYERS.stream()
            .map(layer -> Attribute.text(layer, "").visibleToAll())
            .toList();

    @Override
    public void define(Rules rules) {
        WORN.forEach(rules::declare);
        rules.on(Event.ZoneStarted.class, started -> {
            for (int number = 1; number <= SIZE && started.zone().map().equals("town"); number++) {
                Unit citizen = started.zone().spawn("citizen", somewhere(started.zone()), "Citizen " + number);
                WORN.forEach(layer -> citizen.set(
                        layer, layer.name() + started.zone().random().nextInt(CHOICES)));
                stroll(citizen);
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
