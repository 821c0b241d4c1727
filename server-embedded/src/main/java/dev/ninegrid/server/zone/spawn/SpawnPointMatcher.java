package dev.ninegrid.server.zone.spawn;

import dev.ninegrid.map.UnitObject;
import dev.ninegrid.server.game.GameVersion;
import dev.ninegrid.server.game.InitialValues;
import dev.ninegrid.world.Position;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;

/** Matches the objects of an edited map with the spawn points that a zone already has. */
final class SpawnPointMatcher {
    private final GameVersion gameVersion;
    private final Set<SpawnPoint> unmatched;
    private final List<UnitObject> objects;
    private final IdentityHashMap<UnitObject, SpawnPoint> matches = new IdentityHashMap<>();

    /** What objects and spawn points are compared by. The kind is empty if the game has no kind of that name. */
    private record Traits(int id, String kind, String name, Position position) {}

    private SpawnPointMatcher(GameVersion gameVersion, List<SpawnPoint> points, List<UnitObject> objects) {
        this.gameVersion = gameVersion;
        this.objects = objects;
        var preferred = new ArrayList<>(points);
        preferred.sort(Comparator.comparing(SpawnPoint::isDeleted));
        unmatched = new LinkedHashSet<>(preferred);
    }

    /**
     * Returns the spawn point of each object that has one, by the objects' identity.
     *
     * @param points oldest first
     */
    static Map<UnitObject, SpawnPoint> match(
            GameVersion gameVersion, List<SpawnPoint> points, List<UnitObject> objects) {
        var matcher = new SpawnPointMatcher(gameVersion, points, objects);
        Predicate<Traits> any = object -> true;
        Predicate<Traits> mistyped = object -> object.kind().isEmpty();
        matcher.pair(object -> object.id() != 0, point -> true, same -> List.of(same.id(), same.kind()));
        // Cutting and pasting gives an object another id.
        matcher.pair(any, point -> true, same -> List.of(same.kind(), same.name(), same.position()));
        // A typo in the kind's name must not take a unit out of play.
        matcher.pair(mistyped.and(object -> object.id() != 0), point -> !point.isDeleted(), Traits::id);
        matcher.pair(mistyped, point -> !point.isDeleted(), Traits::position);
        // Without ids, an object that has gone and a new one are assumed to be the same object, edited.
        matcher.pairWithoutIds(same -> List.of(same.kind(), same.position()));
        matcher.pairWithoutIds(same -> List.of(same.kind(), same.name()));
        matcher.pairWithoutIds(Traits::kind);
        return matcher.matches;
    }

    private void pairWithoutIds(Function<Traits, Object> key) {
        pair(object -> object.id() == 0, point -> !point.isDeleted(), key);
        pair(object -> true, point -> !point.isDeleted() && point.objectId() == 0, key);
    }

    /** Pairs the unmatched objects and spawn points that have equal keys, in order. */
    private void pair(Predicate<Traits> whichObjects, Predicate<SpawnPoint> whichPoints, Function<Traits, Object> key) {
        var byKey = new HashMap<Object, Queue<SpawnPoint>>();
        unmatched.stream()
                .filter(whichPoints)
                .forEach(point -> byKey.computeIfAbsent(
                                key.apply(new Traits(point.objectId(), point.kind(), point.name(), point.position())),
                                first -> new ArrayDeque<>())
                        .add(point));
        for (UnitObject object : objects) {
            if (!byKey.isEmpty() && !matches.containsKey(object)) {
                var traits = new Traits(
                        object.id(),
                        gameVersion.kindOf(object).orElse(""),
                        InitialValues.nameOf(object),
                        object.position());
                Queue<SpawnPoint> candidates = whichObjects.test(traits) ? byKey.get(key.apply(traits)) : null;
                if (candidates != null && !candidates.isEmpty()) {
                    unmatched.remove(candidates.element());
                    matches.put(object, candidates.remove());
                }
            }
        }
    }
}
