package dev.ninegrid.client.prediction;

import dev.ninegrid.map.GameMap;
import dev.ninegrid.nav.NavMesh;
import dev.ninegrid.nav.PathFinder;
import dev.ninegrid.nav.Route;
import dev.ninegrid.world.CellGrid;
import dev.ninegrid.world.Position;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The navmesh and AOI grid of a map, built exactly as the server builds them. One thread at a time may use it. */
public final class PredictionMap {
    private final NavMesh mesh;
    private final PathFinder finder;
    private final CellGrid grid;
    private final int unitRadius;
    private @Nullable CachedSearch last;

    private record CachedSearch(Position from, Position to, Route route) {}

    PredictionMap(GameMap map) {
        unitRadius = map.unitRadius();
        mesh = NavMesh.bake(map.bounds(), map.walls(), unitRadius);
        finder = new PathFinder(mesh);
        grid = new CellGrid(map.cellSize());
    }

    public NavMesh mesh() {
        return mesh;
    }

    CellGrid grid() {
        return grid;
    }

    /** Caches the last result, because prediction replays one click several times and a client has no path index. */
    Route route(Position from, Position to) {
        if (last == null || !last.from().equals(from) || !last.to().equals(to)) {
            last = new CachedSearch(from, to, finder.find(from, to));
        }
        return last.route();
    }

    /** The points to pass between two poses of a unit, so that it does not cut through a corner. */
    List<Position> pathBetween(Position from, Position to) {
        // Both ends are a radius from any wall, so a line this short cannot reach one.
        if (from.distanceTo(to) <= 2 * unitRadius) {
            return List.of(to);
        }
        var path = new ArrayList<>(finder.find(from, to).corners());
        path.add(to);
        return path;
    }
}
