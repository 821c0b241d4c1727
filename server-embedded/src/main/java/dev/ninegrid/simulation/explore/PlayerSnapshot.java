package dev.ninegrid.simulation.explore;

import dev.ninegrid.api.Attribute;
import dev.ninegrid.api.Player;
import dev.ninegrid.api.Unit;
import dev.ninegrid.game.GameData;
import dev.ninegrid.server.game.GameVersion;
import dev.ninegrid.simulation.world.SimulatedPlayer;
import java.util.HashMap;
import java.util.Map;

/**
 * What a player has at one moment. Two snapshots tell what a step did, without knowing what the game's values mean.
 *
 * @param values the attributes, except for the player's bars
 * @param fullness of the emptiest bar, from 0 to 1
 * @param interaction the serial number of what the player has open; 0 for nothing
 */
record PlayerSnapshot(
        String map, Map<String, Integer> items, Map<String, Object> values, double fullness, long interaction) {
    static PlayerSnapshot of(SimulatedPlayer player, GameVersion game) {
        Player unit = player.unit();
        Map<String, Object> values = valuesOf(unit, game);
        double fullness = 1;
        var bars = game.data().kind(unit.kind()).bars();
        for (String name : bars) {
            GameData.Bar bar = game.data().bars().get(name);
            if (bar != null && values.get(name) instanceof Number value) {
                double most = values.get(bar.maxAttribute()) instanceof Number max ? max.doubleValue() : bar.max();
                fullness = most > 0 ? Math.min(fullness, value.doubleValue() / most) : fullness;
            }
        }
        bars.forEach(values::remove);
        long interaction =
                InteractionPlanner.hasOpen(player) ? player.interaction().getSerial() : 0;
        return new PlayerSnapshot(unit.zone().map(), unit.items(), values, fullness, interaction);
    }

    static Map<String, Object> valuesOf(Unit unit, GameVersion game) {
        var values = new HashMap<String, Object>();
        for (Attribute<?> attribute : game.rules().attributes()) {
            values.put(attribute.name(), unit.get(attribute));
        }
        return values;
    }

    /** Whether any number in {@code higher} is greater than it is in {@code lower}. */
    static boolean anyGreater(Map<String, ?> higher, Map<String, ?> lower) {
        return anyExceeds(higher, 1, lower);
    }

    private static boolean anyExceeds(Map<String, ?> higher, int factor, Map<String, ?> lower) {
        return higher.entrySet().stream()
                .anyMatch(entry -> entry.getValue() instanceof Number number
                        && number.doubleValue()
                                > factor
                                        * (lower.get(entry.getKey()) instanceof Number other
                                                ? other.doubleValue()
                                                : 0));
    }

    boolean gainedSince(PlayerSnapshot before) {
        return anyGreater(items, before.items) || anyGreater(values, before.values);
    }

    /** Whether the player has more than twice as much of anything. */
    boolean doubledSince(PlayerSnapshot before) {
        return anyExceeds(items, 2, before.items) || anyExceeds(values, 2, before.values);
    }

    boolean openedSince(PlayerSnapshot before) {
        return interaction != 0 && interaction != before.interaction;
    }

    boolean changedSince(PlayerSnapshot before) {
        return !map.equals(before.map)
                || !items.equals(before.items)
                || !values.equals(before.values)
                || fullness > before.fullness
                || openedSince(before);
    }
}
