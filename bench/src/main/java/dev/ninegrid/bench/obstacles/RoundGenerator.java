package dev.ninegrid.bench.obstacles;

import dev.ninegrid.bench.paths.BenchmarkQuery;
import dev.ninegrid.bench.paths.GridMap;
import dev.ninegrid.nav.NavMesh;
import dev.ninegrid.nav.PathFinder;
import dev.ninegrid.nav.Route;
import dev.ninegrid.world.Bounds;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.Shape;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Scatters boxes over a map's open ground. They may overlap walls and each other, but never an end of a query. */
final class RoundGenerator {
    static final int BOXES = 200;

    /** That of units in real play. DetourTileCache's is one voxel. */
    static final int RADIUS = 300;

    private static final int SIDE = 2 * Position.PER_TILE;

    private final GridMap grid;
    private final NavMesh ground;
    private final List<Position> ends;

    RoundGenerator(GridMap grid, NavMesh ground) {
        this.grid = grid;
        this.ground = ground;
        ends = BenchmarkQuery.endsOf(grid.queries()).toList();
    }

    /** Its queries' lengths are still those of the map without boxes. */
    Round forWarmUp(long seed) {
        return new Round(boxes(seed), grid.queries());
    }

    /**
     * Finds the true lengths by baking a new mesh in which the boxes are walls. Queries whose goal the boxes seal off
     * are left out, since Detour searches the whole map for those.
     */
    Round withTrueLengths(long seed) {
        List<Bounds> boxes = boxes(seed);
        var walls = new ArrayList<Shape>(grid.map().walls());
        boxes.forEach(box -> walls.add(Shape.rectangle(box)));
        var reference = new PathFinder(NavMesh.bake(grid.map().bounds(), walls, RADIUS));
        var reachable = new ArrayList<BenchmarkQuery>();
        for (BenchmarkQuery query : grid.queries()) {
            Route route = reference.find(query.start(), query.goal());
            if (!route.partial()) {
                reachable.add(new BenchmarkQuery(query.start(), query.goal(), query.tilesAlong(route)));
            }
        }
        return new Round(boxes, reachable);
    }

    private List<Bounds> boxes(long seed) {
        var random = new Random(seed);
        Bounds map = grid.map().bounds();
        var boxes = new ArrayList<Bounds>();
        while (boxes.size() < BOXES) {
            int x = random.nextInt((map.width() - SIDE) / Position.PER_TILE + 1) * Position.PER_TILE;
            int y = random.nextInt((map.height() - SIDE) / Position.PER_TILE + 1) * Position.PER_TILE;
            var box = new Bounds(x, y, x + SIDE, y + SIDE);
            if (ground.contains(new Position(x + SIDE / 4, y + SIDE / 4))
                    && ends.stream().noneMatch(box::contains)) {
                boxes.add(box);
            }
        }
        return boxes;
    }
}
