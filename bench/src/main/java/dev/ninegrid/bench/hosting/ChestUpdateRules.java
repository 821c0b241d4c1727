package dev.ninegrid.bench.hosting;

import dev.ninegrid.api.Attribute;
import dev.ninegrid.api.Event;
import dev.ninegrid.api.Game;
import dev.ninegrid.api.Player;
import dev.ninegrid.api.Point;
import dev.ninegrid.api.Rules;
import dev.ninegrid.api.Unit;
import dev.ninegrid.api.Zone;
import java.util.List;

/** Rules under which a tenth of a zone's chests give a coin to a player each second. */
public final class ChestUpdateRules implements Game {
    static final int CHESTS = 10_000;
    static final int TILES = 256;

    private static final int CHANGES_IN_FRAME = CHESTS / 10 / 25;
    private static final Attribute<Integer> OPENED =
            Attribute.integer("opened", 0).saved();

    @Override
    public void define(Rules rules) {
        rules.declare(OPENED);
        rules.on(Event.ZoneStarted.class, started -> {
            Zone zone = started.zone();
            for (int chest = 0; chest < CHESTS; chest++) {
                zone.spawn(
                                "chest",
                                new Point(
                                        zone.random().nextDouble(TILES),
                                        zone.random().nextDouble(TILES)))
                        .give("coin", 1_000_000);
            }
        });
        rules.on(Event.Frame.class, frame -> {
            Zone zone = frame.zone();
            List<Player> players = zone.players();
            for (int change = 0; change < CHANGES_IN_FRAME && !players.isEmpty(); change++) {
                Unit chest = zone.unit(1 + (int) ((zone.frame() * CHANGES_IN_FRAME + change) % CHESTS))
                        .orElseThrow();
                chest.take("coin", 1);
                chest.add(OPENED, 1);
                players.get(zone.random().nextInt(players.size())).give("coin", 1);
            }
        });
    }
}
