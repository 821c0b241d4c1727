package dev.ninegrid.server.zone.spawn;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ninegrid.map.UnitObject;
import dev.ninegrid.server.zone.entity.Entity;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.Unit;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.CRC32;

/**
 * Remembers which units {@code ZoneStarted} has spawned. A later start uses that to tell the units that are new to the
 * game from those that are already in the database or have been removed in play.
 */
public final class StartingUnits {
    private static final Pattern ENTRY =
            Pattern.compile("([0-9a-z]{1,13}):(-?[0-9]{1,18}):(-?[0-9]{1,18}):([0-9]{1,9})(:dropped)?");

    private final Map<String, List<StartingUnit>> byKind = new TreeMap<>();

    /** The ids of the units that the previous start spawned and this one has not. */
    private final Set<Integer> justDropped = new HashSet<>();

    /**
     * A unit that {@code ZoneStarted} has spawned.
     *
     * @param origin a hash of the name and the position that it was spawned with
     * @param isDropped whether the latest start has not spawned it
     */
    record StartingUnit(String origin, Position position, int unitId, boolean isDropped) {
        static StartingUnit decode(MatchResult parts) {
            return new StartingUnit(
                    parts.group(1),
                    new Position((int) Long.parseLong(parts.group(2)), (int) Long.parseLong(parts.group(3))),
                    Integer.parseInt(parts.group(4)),
                    parts.group(5) != null);
        }

        String encode() {
            return origin + ":" + position.x() + ":" + position.y() + ":" + unitId + (isDropped ? ":dropped" : "");
        }
    }

    public void load(Map<String, String> stored) {
        stored.forEach((kind, text) -> byKind.put(
                kind, ENTRY.matcher(text).results().map(StartingUnit::decode).toList()));
    }

    public Map<String, String> encode(Predicate<String> kinds) {
        var stored = new TreeMap<String, String>();
        byKind.forEach((kind, entries) -> {
            if (kinds.test(kind)) {
                stored.put(kind, entries.stream().map(StartingUnit::encode).collect(Collectors.joining(" ")));
            }
        });
        return stored;
    }

    public void rename(String old, String kind) {
        if (byKind.containsKey(old)) {
            byKind.putIfAbsent(kind, byKind.get(old));
        }
    }

    /**
     * Pairs the units that have just been spawned with those of earlier starts, kind by kind. It pairs first by name
     * and position, and then the rest in order, since a spawn position may be random or have been edited.
     *
     * @return for each unit that has been spawned before, the id that it got then
     */
    public Map<Entity, Integer> match(List<Entity> spawned) {
        Map<String, List<Entity>> ofKinds = spawned.stream()
                .collect(Collectors.groupingBy(entity -> entity.unit().kind(), TreeMap::new, Collectors.toList()));
        byKind.keySet().forEach(kind -> ofKinds.putIfAbsent(kind, List.of()));
        var matched = new LinkedHashMap<Entity, Integer>();
        ofKinds.forEach((kind, entities) -> matched.putAll(match(kind, entities)));
        return matched;
    }

    private Map<Entity, Integer> match(String kind, List<Entity> spawned) {
        var unmatched = new LinkedHashSet<>(byKind.getOrDefault(kind, List.of()));
        Map<String, ArrayDeque<StartingUnit>> byOrigin = unmatched.stream()
                .collect(Collectors.groupingBy(StartingUnit::origin, Collectors.toCollection(ArrayDeque::new)));
        var matched = new LinkedHashMap<Entity, Integer>();
        for (Entity entity : spawned) {
            StartingUnit same = byOrigin.getOrDefault(originOf(entity.unit()), new ArrayDeque<>())
                    .poll();
            if (same != null) {
                unmatched.remove(same);
                matched.put(entity, same.unitId());
            }
        }
        Iterator<StartingUnit> rest = unmatched.iterator();
        var entries = new ArrayList<StartingUnit>();
        for (Entity entity : spawned) {
            if (!matched.containsKey(entity) && rest.hasNext()) {
                matched.put(entity, rest.next().unitId());
            }
            entries.add(new StartingUnit(
                    originOf(entity.unit()),
                    entity.unit().position(),
                    matched.getOrDefault(entity, entity.id()),
                    false));
        }
        rest.forEachRemaining(entry -> {
            entries.add(new StartingUnit(entry.origin(), entry.position(), entry.unitId(), true));
            if (!entry.isDropped()) {
                justDropped.add(entry.unitId());
            }
        });
        byKind.put(kind, entries);
        return matched;
    }

    /**
     * Finds the new map objects that replace units which {@code ZoneStarted} has spawned. An object replaces a unit if
     * it is less than a tile from where that was spawned. Failing that, a unit that the latest start has stopped
     * spawning is replaced by the nearest object.
     *
     * @param isFree whether no object replaces the unit of that id yet
     */
    Map<StartingUnit, UnitObject> successorsAmong(String kind, List<UnitObject> added, IntPredicate isFree) {
        var successors = new LinkedHashMap<StartingUnit, UnitObject>();
        List<StartingUnit> free = byKind.getOrDefault(kind, List.of()).stream()
                .filter(entry -> isFree.test(entry.unitId()))
                .toList();
        var left = new ArrayList<>(added);
        for (boolean anywhere : List.of(false, true)) {
            for (StartingUnit entry : free) {
                if (!successors.containsKey(entry) && (!anywhere || justDropped.contains(entry.unitId()))) {
                    IntUnaryOperator distance =
                            index -> left.get(index).position().distanceTo(entry.position());
                    IntStream.range(0, left.size())
                            .filter(index -> anywhere || distance.applyAsInt(index) < Position.PER_TILE)
                            .boxed()
                            .min(Comparator.comparingInt(distance::applyAsInt))
                            .ifPresent(index -> successors.put(entry, left.remove(index.intValue())));
                }
            }
        }
        return successors;
    }

    /** The highest id that any of these units has had. No new unit may get it, even if that unit has been removed. */
    int lastUnitId() {
        return byKind.values().stream()
                .flatMap(List::stream)
                .mapToInt(StartingUnit::unitId)
                .max()
                .orElse(0);
    }

    private static String originOf(Unit unit) {
        var hash = new CRC32();
        hash.update((unit.position().x() + " " + unit.position().y() + " " + unit.name()).getBytes(UTF_8));
        return Long.toString(hash.getValue(), Character.MAX_RADIX);
    }
}
