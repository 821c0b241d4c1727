package dev.ninegrid.server.zone.crowd;

import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.api.Attribute;
import dev.ninegrid.api.Event;
import dev.ninegrid.api.Game;
import dev.ninegrid.api.Point;
import dev.ninegrid.api.Unit;
import dev.ninegrid.api.Zone;
import dev.ninegrid.server.testing.TwoMapGame;
import dev.ninegrid.testkit.TestWorld;
import dev.ninegrid.world.FrameRate;
import java.awt.geom.Rectangle2D;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;

/** A map 40 tiles square with bodies on it. After every frame it checks that none overlaps another or a wall. */
final class CrowdWorld {
    static final String DATA = """
            {
              "units": {
                "walker": { "speed": 5, "radius": 0.4 },
                "snail": { "speed": 1.5, "radius": 0.4 },
                "hare": { "speed": 20, "radius": 0.25 },
                "ogre": { "speed": 3, "radius": 0.9 },
                "statue": { "speed": 0, "radius": 0.4 },
                "crate": { "speed": 0, "blocks": [2, 2] },
                "thief": { "radius": 0.4, "hidden_when": "sneaking" },
                "ghost": { "speed": 5 }
              }
            }""";

    static final Attribute<Boolean> SNEAKING = Attribute.flag("sneaking");

    private static final Map<String, Double> RADII =
            Map.of("walker", 0.4, "snail", 0.4, "hare", 0.25, "ogre", 0.9, "statue", 0.4);

    final TestWorld world;
    final Zone zone;
    final List<Unit> arrivals = new ArrayList<>();
    private final List<Rectangle2D> walls;
    private final Map<Unit, Point> goals = new LinkedHashMap<>();

    CrowdWorld(Path folder, List<Rectangle2D> walls, Game... more) {
        this.walls = walls;
        write(folder, DATA, walls);
        world = TestWorld.start(folder, rules -> {
            rules.declare(SNEAKING);
            rules.on(Event.UnitArrived.class, arrived -> arrivals.add(arrived.unit()));
            List.of(more).forEach(game -> game.define(rules));
        });
        zone = world.zone("field");
    }

    static Path write(Path folder, String data, List<Rectangle2D> walls) {
        var objects = new StringBuilder();
        for (Rectangle2D wall : walls) {
            objects.append("<object x='%s' y='%s' width='%s' height='%s'/>"
                    .formatted(10 * wall.getX(), 10 * wall.getY(), 10 * wall.getWidth(), 10 * wall.getHeight()));
        }
        TwoMapGame.write(folder.resolve("game.json"), data);
        TwoMapGame.write(folder.resolve("maps/field.tmx"), """
                <map orientation='orthogonal' width='40' height='40' tilewidth='10' tileheight='10'>
                 <objectgroup name='Collisions'>%s</objectgroup>
                 <objectgroup name='Spawn'><object x='50' y='50'><point/></object></objectgroup>
                </map>""".formatted(objects));
        return folder;
    }

    static Rectangle2D wall(double x, double y, double width, double height) {
        return new Rectangle2D.Double(x, y, width, height);
    }

    /** A wall from north to south, with a passage through it that is centred on (20, 20). */
    static List<Rectangle2D> passage(double length, double width) {
        double side = 20 - width / 2;
        return List.of(wall(20 - length / 2, 0, length, side), wall(20 - length / 2, 40 - side, length, side));
    }

    Unit spawn(String kind, double x, double y) {
        return zone.spawn(kind, new Point(x, y));
    }

    Unit send(Unit unit, double x, double y) {
        goals.put(unit, new Point(x, y));
        unit.walkTo(new Point(x, y));
        return unit;
    }

    /** Runs until each unit that was sent has raised {@code UnitArrived}, within that many tiles of its goal. */
    void finishWalks(double seconds, double within) {
        runUntil(seconds, () -> {
            for (Unit unit : arrivals) {
                Point goal = goals.remove(unit);
                assertTrue(
                        goal != null && unit.position().distanceTo(goal) <= within,
                        () -> unit + " arrived at " + unit.position() + " on its way to " + goal);
            }
            arrivals.clear();
            return goals.isEmpty();
        });
    }

    void runUntil(double seconds, BooleanSupplier done) {
        for (int frame = 0; !done.getAsBoolean(); frame++) {
            assertTrue(
                    frame < seconds * FrameRate.PER_SECOND,
                    () -> "Still on their way: "
                            + zone.units().stream()
                                    .filter(Unit::isMoving)
                                    .map(unit -> unit + " at " + unit.position())
                                    .toList());
            step();
        }
    }

    void run(double seconds) {
        for (int frame = 0; frame < seconds * FrameRate.PER_SECOND; frame++) {
            step();
        }
    }

    void step() {
        world.advance(FrameRate.PERIOD);
        List<Unit> bodies = zone.units().stream()
                .filter(unit -> RADII.containsKey(unit.kind()))
                .toList();
        Point[] at = bodies.stream().map(Unit::position).toArray(Point[]::new);
        double[] radii =
                bodies.stream().mapToDouble(unit -> RADII.get(unit.kind())).toArray();
        for (int i = 0; i < at.length; i++) {
            for (Rectangle2D wall : walls) {
                var nearest = new Point(
                        Math.max(wall.getMinX(), Math.min(wall.getMaxX(), at[i].x())),
                        Math.max(wall.getMinY(), Math.min(wall.getMaxY(), at[i].y())));
                if (at[i].distanceTo(nearest) < radii[i] - 0.01) {
                    throw new AssertionError(bodies.get(i) + " is in a wall at " + at[i]);
                }
            }
            for (int j = 0; j < i; j++) {
                double dx = at[i].x() - at[j].x();
                double dy = at[i].y() - at[j].y();
                if (Math.sqrt(dx * dx + dy * dy) < 0.9 * (radii[i] + radii[j])) {
                    throw new AssertionError(bodies.get(i) + " overlaps " + bodies.get(j) + " at " + at[i]);
                }
            }
        }
    }
}
