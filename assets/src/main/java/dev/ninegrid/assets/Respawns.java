package dev.ninegrid.assets;

import dev.ninegrid.api.Area;
import dev.ninegrid.api.Attribute;
import dev.ninegrid.api.Event;
import dev.ninegrid.api.Game;
import dev.ninegrid.api.Quest;
import dev.ninegrid.api.Rules;
import dev.ninegrid.api.Unit;
import dev.ninegrid.api.Zone;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Respawns the pickups, creatures and villagers of each map area. It checks every second, so areas that are added
 * during play fill too.
 */
final class Respawns implements Game {
    private static final int NOWHERE = 0;
    private static final Attribute<Integer> HOME = Attribute.integer("home", NOWHERE);
    /** How many seconds after this unit's removal its area respawns it. */
    private static final Attribute<Integer> REST = Attribute.integer("rest", 0);

    private static final int FRAMES_BETWEEN_CHECKS = 25;

    @Override
    public void define(Rules rules) {
        rules.declare(HOME, REST);
        rules.invariant("no spawn area has more units than its count", Respawns::noneIsOverfull);
        rules.on(Event.ZoneStarted.class, started -> restock(started.zone()));
        rules.onZoneTimer("restock", Respawns::restock);
        rules.on(
                Event.UnitRemoved.class,
                removed -> homeOf(removed.unit())
                        .ifPresent(home -> removed.zone()
                                .startTimer(
                                        "rest " + home.id(),
                                        Duration.ofSeconds(removed.unit().get(REST)))));
    }

    static Optional<Area> homeOf(Unit unit) {
        return unit.zone().area(unit.get(HOME));
    }

    /** Leads a quest to the nearest unit of a kind or, while all of them are gone, to where one will reappear. */
    static Quest leadTo(Quest quest, Zone playersZone, String kind, String map) {
        // The town may hold thousands of players, and listing its units for each of them would be slow.
        if (!playersZone.map().equals(map)
                || map.equals("town")
                || playersZone.units().stream().anyMatch(unit -> unit.kind().equals(kind))) {
            return quest.toKind(kind).onMap(map);
        }
        return spawnAreas(playersZone)
                .filter(area -> area.property("kind").equals(Optional.of(kind)))
                .findFirst()
                .map(area -> quest.toPoint(area.center()))
                .orElse(quest);
    }

    private static int countOf(Area area) {
        return area.property("count").map(Integer::parseInt).orElse(1);
    }

    private static boolean noneIsOverfull(Zone zone) {
        // Units appear only once a second and then stay a while, so a check of every frame would find no more.
        return zone.frame() % FRAMES_BETWEEN_CHECKS != 0
                || unitsByHome(zone).entrySet().stream()
                        .allMatch(home -> zone.area(home.getKey())
                                .filter(area -> home.getValue() > countOf(area))
                                .isEmpty());
    }

    private static Map<Integer, Integer> unitsByHome(Zone zone) {
        return zone.units().stream().collect(Collectors.toMap(unit -> unit.get(HOME), unit -> 1, Integer::sum));
    }

    private static Stream<Area> spawnAreas(Zone zone) {
        return Stream.of("pickup", "den", "villager").flatMap(type -> zone.areas(type).stream());
    }

    private static void restock(Zone zone) {
        zone.startTimer("restock", Duration.ofSeconds(1));
        Map<Integer, Long> present =
                zone.units().stream().collect(Collectors.groupingBy(unit -> unit.get(HOME), Collectors.counting()));
        spawnAreas(zone).filter(area -> !zone.hasTimer("rest " + area.id())).forEach(area -> {
            int wanted = countOf(area);
            for (long count = present.getOrDefault(area.id(), 0L); count < wanted; count++) {
                area.property("kind")
                        .map(kind -> zone.spawn(kind, area.randomPoint()))
                        .orElseGet(() -> zone.spawn("villager", area.randomPoint(), area.name()))
                        .set(HOME, area.id());
            }
        });
    }
}
