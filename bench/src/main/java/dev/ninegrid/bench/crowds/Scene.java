package dev.ninegrid.bench.crowds;

import dev.ninegrid.world.Bounds;
import dev.ninegrid.world.Position;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Function;

/** A map, agents, and the orders that they get. A seed gives both sides the same starts and goals. */
interface Scene {
    String title();

    /** What the scene measures to show that the agents get somewhere. */
    String progress();

    SceneRun.Outcome play(Function<SceneLayout, CrowdSimulation> side, long seed);

    static Bounds tiles(double minX, double minY, double maxX, double maxY) {
        Position least = Position.ofTiles(minX, minY);
        Position most = Position.ofTiles(maxX, maxY);
        return new Bounds(least.x(), least.y(), most.x(), most.y());
    }

    static Position anywhereIn(Bounds area, Random random) {
        return new Position(area.minX() + random.nextInt(area.width()), area.minY() + random.nextInt(area.height()));
    }

    /** Random points that are at least a tile apart. */
    static List<Position> scatter(int count, Bounds area, Random random) {
        var points = new ArrayList<Position>();
        while (points.size() < count) {
            Position point = anywhereIn(area, random);
            if (points.stream().allMatch(other -> other.distanceTo(point) >= Position.PER_TILE)) {
                points.add(point);
            }
        }
        return points;
    }
}
