package dev.ninegrid.server.zone.quest;

import dev.ninegrid.api.Quest;
import dev.ninegrid.map.Area;
import dev.ninegrid.map.Portal;
import dev.ninegrid.map.UnitObject;
import dev.ninegrid.server.game.GameVersion;
import dev.ninegrid.server.game.InitialValues;
import dev.ninegrid.server.game.ZoneMap;
import dev.ninegrid.world.Footprint;
import dev.ninegrid.world.Position;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What the map files of one game version say about goals: which map has what, and which portals lead toward it. */
final class MapGoalIndex {
    private final GameVersion game;
    private final Map<String, Map<Quest.Goal, List<Position>>> goalsByMap = new HashMap<>();
    private final Map<String, Map<String, List<Position>>> routesByMap = new HashMap<>();

    MapGoalIndex(GameVersion game) {
        this.game = game;
    }

    /** Compares identities, since each reload makes a new version and {@code equals} would compare all its data. */
    @SuppressWarnings("ReferenceEquality")
    boolean isFor(GameVersion version) {
        return game == version;
    }

    /** Whether the map has an area with the goal's name, or an object that spawns such a unit. */
    boolean places(String map, Quest.Goal goal) {
        return goalsOf(map).containsKey(goal);
    }

    /** The centres of the areas with the goal's name. Units' objects are left out, since the unit may be hidden. */
    List<Position> areasOf(String map, Quest.Goal goal) {
        return goalsOf(map).getOrDefault(goal, List.of());
    }

    /** The map that {@link #places} the goal and is the fewest portals away, or else any that places it. */
    Optional<String> nearestMapWith(Quest.Goal goal, String from) {
        return Stream.concat(routesFrom(from).keySet().stream(), game.maps().keySet().stream())
                .filter(map -> places(map, goal))
                .findFirst();
    }

    /** The portals on one map that begin a route with the fewest portals to another. Empty if there is no route. */
    List<Position> portalsToward(String map, String from) {
        return routesFrom(from).getOrDefault(map, List.of());
    }

    private Map<Quest.Goal, List<Position>> goalsOf(String map) {
        return goalsByMap.computeIfAbsent(
                map, name -> game.map(name).map(this::findGoals).orElse(Map.of()));
    }

    private Map<Quest.Goal, List<Position>> findGoals(ZoneMap map) {
        var goals = new HashMap<Quest.Goal, List<Position>>();
        for (UnitObject object : map.unitObjects()) {
            game.kindOf(object).ifPresent(kind -> {
                String name = InitialValues.nameOf(object);
                goals.putIfAbsent(new Quest.Goal.OfKind(kind), new ArrayList<>());
                goals.putIfAbsent(
                        new Quest.Goal.OfName(
                                name.isEmpty() ? game.data().kind(kind).name() : name),
                        new ArrayList<>());
            });
        }
        Set<Area> ofUnits = map.unitObjects().stream().map(UnitObject::area).collect(Collectors.toSet());
        for (Area area : map.areas()) {
            if (!area.name().isEmpty() && !ofUnits.contains(area)) {
                goals.computeIfAbsent(new Quest.Goal.OfName(area.name()), none -> new ArrayList<>())
                        .add(new Footprint(area.shape()).middle());
            }
        }
        return goals;
    }

    /** For each map that portals lead to, nearest first, the portals to set off by. */
    private Map<String, List<Position>> routesFrom(String start) {
        return routesByMap.computeIfAbsent(start, this::searchBreadthFirst);
    }

    private Map<String, List<Position>> searchBreadthFirst(String start) {
        var routes = exitsOf(start);
        var seen = new HashSet<>(routes.keySet());
        seen.add(start);
        var queue = new ArrayDeque<>(
                routes.entrySet().stream().map(Map.Entry::copyOf).toList());
        while (!queue.isEmpty()) {
            Map.Entry<String, List<Position>> reached = queue.remove();
            for (String next : exitsOf(reached.getKey()).keySet()) {
                if (seen.add(next)) {
                    routes.put(next, reached.getValue());
                    queue.add(Map.entry(next, reached.getValue()));
                }
            }
        }
        return routes;
    }

    /** The centres of a map's portals, by the other map that they lead to. */
    private Map<String, List<Position>> exitsOf(String map) {
        var exits = new LinkedHashMap<String, List<Position>>();
        for (Portal portal : game.map(map).map(ZoneMap::portals).orElse(List.of())) {
            game.targetOf(map, portal)
                    .flatMap(target -> game.map(target.map()))
                    .filter(other -> !other.name().equals(map))
                    .ifPresent(other -> exits.computeIfAbsent(other.name(), none -> new ArrayList<>())
                            .add(new Footprint(portal.area()).middle()));
        }
        return exits;
    }
}
