package dev.ninegrid.simulation.audit;

import dev.ninegrid.api.Unit;
import dev.ninegrid.api.Zone;
import dev.ninegrid.server.store.world.ZoneSave;
import dev.ninegrid.server.zone.entity.Entity;
import dev.ninegrid.text.UntrustedText;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * Works out what the database must hold, without relying on what the zones write. At each commit it notes the items
 * that the zone's live objects have, and once the commit has landed, the rows must have the same.
 */
final class CommitLedger {
    private final SavedItems expected = SavedItems.none();

    /** For each player, the number of the last commit that was made in their zone and has landed. */
    private final Map<String, Long> lastLanded = new HashMap<>();

    private long lastCommit;

    /** The last commit under other game files; -1 if they have never changed. */
    private long lastOutdated = -1;

    /** Returns what to run when the commit has landed. */
    Runnable committed(Zone zone, ZoneSave save) {
        long number = ++lastCommit;
        var players = new TreeMap<String, Map<String, Integer>>();
        var units = new TreeMap<Integer, Map<String, Integer>>();
        for (Unit unit : zone.units()) {
            var entity = (Entity) unit;
            if (entity.isPlayer()) {
                players.put(UntrustedText.nameKey(entity.name()), SavedItems.of(entity));
            } else if (entity.isSaved()) {
                units.put(entity.id(), SavedItems.of(entity));
            }
        }
        return () -> {
            players.keySet().forEach(player -> lastLanded.put(player, number));
            if (number > lastOutdated) {
                expected.players().putAll(players);
                expected.units().put(save.zoneId(), save.then() == ZoneSave.AfterSave.IS_DELETED ? Map.of() : units);
            }
        };
    }

    /** Marks the present moment, for {@link #hasLandedSince}. */
    long mark() {
        return lastCommit;
    }

    /** Whether the database has the player as they were at the mark, or later. */
    boolean hasLandedSince(String player, long mark) {
        return lastLanded.getOrDefault(UntrustedText.nameKey(player), 0L) > mark;
    }

    /** Other files may rename items, or take saved units out of play while their rows stay. */
    void filesChanged() {
        lastOutdated = lastCommit;
        expected.players().clear();
        expected.units().clear();
    }

    /** Describes the first holder whose row differs. */
    Optional<String> differenceFrom(SavedItems rows) {
        var differences = new ArrayList<String>();
        expected.players()
                .forEach((name, items) -> compare(
                        "the player '" + name + "'", items, rows.players().getOrDefault(name, Map.of()), differences));
        expected.units().forEach((zone, units) -> {
            Map<Integer, Map<String, Integer>> saved = rows.units().getOrDefault(zone, Map.of());
            var ids = new TreeSet<>(units.keySet());
            if (lastOutdated < 0) {
                ids.addAll(saved.keySet());
            }
            ids.forEach(id -> compare(
                    "the saved unit " + id,
                    units.getOrDefault(id, Map.of()),
                    saved.getOrDefault(id, Map.of()),
                    differences));
        });
        return differences.stream().findFirst();
    }

    private static void compare(
            String holder, Map<String, Integer> live, Map<String, Integer> saved, List<String> differences) {
        if (!live.equals(saved)) {
            differences.add("%s had %s at the last commit, but comes back with %s".formatted(holder, live, saved));
        }
    }
}
