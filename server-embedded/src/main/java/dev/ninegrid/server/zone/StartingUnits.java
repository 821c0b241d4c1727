package dev.ninegrid.server.zone;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ninegrid.world.Unit;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.zip.CRC32;

/**
 * Remembers which units {@code ZoneStarted} has spawned, so that a later start can tell those that are in the database already, or
 * have been removed in play, from those that are new to the game.
 */
final class StartingUnits {
    private static final Pattern ENTRY = Pattern.compile("([0-9a-z]{1,13}):([0-9]{1,9})");

    private final Map<String, List<Entry>> byKind = new TreeMap<>();

    /** @param origin a hash of the name and the place that it was spawned with */
    private record Entry(String origin, int unitId) {}

    void load(Map<String, String> stored) {
        stored.forEach((kind, text) -> byKind.put(
                kind,
                ENTRY.matcher(text)
                        .results()
                        .map(entry -> new Entry(entry.group(1), Integer.parseInt(entry.group(2))))
                        .toList()));
    }

    Map<String, String> encode(Predicate<String> kinds) {
        var stored = new TreeMap<String, String>();
        byKind.forEach((kind, entries) -> {
            if (kinds.test(kind)) {
                stored.put(
                        kind,
                        entries.stream()
                                .map(entry -> entry.origin() + ":" + entry.unitId())
                                .collect(Collectors.joining(" ")));
            }
        });
        return stored;
    }

    void rename(String old, String kind) {
        if (byKind.containsKey(old)) {
            byKind.putIfAbsent(kind, byKind.get(old));
        }
    }

    /**
     * Pairs the units of one kind that have just been spawned with those of earlier starts: first by name and place, and then the
     * rest in order, since a spawn may be random or have been moved.
     *
     * @return for each that has been spawned before, the id that it got then
     */
    Map<Actor, Integer> match(String kind, List<Actor> spawned) {
        var unmatched = new LinkedHashSet<>(byKind.getOrDefault(kind, List.of()));
        Map<String, ArrayDeque<Entry>> byOrigin = unmatched.stream()
                .collect(Collectors.groupingBy(Entry::origin, Collectors.toCollection(ArrayDeque::new)));
        var matched = new LinkedHashMap<Actor, Integer>();
        for (Actor actor : spawned) {
            Entry same = byOrigin.getOrDefault(originOf(actor.unit()), new ArrayDeque<>())
                    .poll();
            if (same != null) {
                unmatched.remove(same);
                matched.put(actor, same.unitId());
            }
        }
        Iterator<Entry> rest = unmatched.iterator();
        var entries = new ArrayList<Entry>();
        for (Actor actor : spawned) {
            if (!matched.containsKey(actor) && rest.hasNext()) {
                matched.put(actor, rest.next().unitId());
            }
            entries.add(new Entry(originOf(actor.unit()), matched.getOrDefault(actor, actor.id())));
        }
        rest.forEachRemaining(entries::add);
        byKind.put(kind, entries);
        return matched;
    }

    /** The highest id that any of them has had. No new unit may get it, even if that one has been removed. */
    int lastUnitId() {
        return byKind.values().stream()
                .flatMap(List::stream)
                .mapToInt(Entry::unitId)
                .max()
                .orElse(0);
    }

    private static String originOf(Unit unit) {
        var hash = new CRC32();
        hash.update((unit.position().x() + " " + unit.position().y() + " " + unit.name()).getBytes(UTF_8));
        return Long.toString(hash.getValue(), Character.MAX_RADIX);
    }
}
