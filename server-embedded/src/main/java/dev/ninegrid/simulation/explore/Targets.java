package dev.ninegrid.simulation.explore;

import dev.ninegrid.api.Player;
import dev.ninegrid.api.Point;
import dev.ninegrid.api.Unit;
import dev.ninegrid.server.game.rules.ApiPoints;
import dev.ninegrid.simulation.step.Target;
import dev.ninegrid.simulation.world.SimulatedPlayer;
import dev.ninegrid.world.Footprint;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** The units and areas around one player, with one example of each sort, so that a hundred slimes count as one. */
final class Targets {
    private static final double CHANCE_OF_NEAREST = 0.75;

    /** The distance in tiles at which a target is half as attractive. Long walks use up game time. */
    private static final double HALF_WEIGHT_DISTANCE = 20;

    private final Point origin;
    private final List<Unit> units;
    private final List<Place> areas;

    /** The middle of an area, and its class or else its name. */
    record Place(String sort, Point point) {}

    Targets(SimulatedPlayer player, SeededRandom random) {
        origin = player.unit().position();
        units = examplesOf(
                player.unit().zone().units().stream()
                        .filter(unit -> !(unit instanceof Player) && !unit.isProjectile())
                        .toList(),
                Targets::sortOf,
                Unit::position,
                random);
        areas = examplesOf(
                player.zoneMap().areas().stream()
                        .map(area -> new Place(
                                area.type().isEmpty() ? area.name() : area.type(),
                                rounded(ApiPoints.toPoint(new Footprint(area.shape()).middle()))))
                        .toList(),
                Place::sort,
                Place::point,
                random);
    }

    private <T> List<T> examplesOf(
            List<T> all, Function<T, String> sort, Function<T, Point> position, SeededRandom random) {
        Map<String, List<T>> groups = new LinkedHashMap<>();
        all.forEach(one -> groups.computeIfAbsent(sort.apply(one), key -> new ArrayList<>())
                .add(one));
        Comparator<T> byDistance = Comparator.comparingDouble(one -> origin.distanceTo(position.apply(one)));
        return groups.values().stream()
                .map(group -> random.chance(CHANCE_OF_NEAREST)
                        ? group.stream().min(byDistance).orElseThrow()
                        : random.pick(group))
                .toList();
    }

    /** Neither players nor projectiles. */
    List<Unit> units() {
        return units;
    }

    List<Place> areas() {
        return areas;
    }

    double weightOf(Point point) {
        return HALF_WEIGHT_DISTANCE / (HALF_WEIGHT_DISTANCE + origin.distanceTo(point));
    }

    /** Rules often tell units of one kind apart by their names. */
    static String sortOf(Unit unit) {
        return unit.kind() + " " + unit.name();
    }

    static Target aimAt(Unit unit) {
        return unit instanceof Player
                ? new Target.Named(unit.name())
                : new Target.Nearest(unit.kind(), rounded(unit.position()));
    }

    /** To a tenth of a tile, which keeps an exported test readable. */
    static Point rounded(Point point) {
        return new Point(Math.round(point.x() * 10) / 10.0, Math.round(point.y() * 10) / 10.0);
    }
}
