package dev.ninegrid.client.prediction;

import dev.ninegrid.game.GameData;
import dev.ninegrid.map.GameMap;
import dev.ninegrid.nav.NavMesh;
import dev.ninegrid.nav.PathFinder;
import dev.ninegrid.nav.Route;
import dev.ninegrid.world.Bounds;
import dev.ninegrid.world.CellGrid;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.Unit;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The navmesh and AOI grid of a map, built exactly as the server builds them, with the obstacles that the client knows
 * of. One thread at a time may use it.
 */
public final class PredictionMap {
    private final PathFinder finder;
    private final PathFinder interpolationFinder;
    private final CellGrid grid;
    private final int smallestRadius;
    private NavMesh mesh;
    private List<Bounds> obstacles = List.of();
    private @Nullable CachedSearch last;

    private record CachedSearch(Position from, Position to, Route route) {}

    /**
     * The radii that a client needs meshes for. Each is 0 if the game gives none.
     *
     * @param smallest of all kinds, since another unit may pass through a gap that the player does not fit
     */
    record Radii(int player, int smallest) {
        static Radii of(GameData game) {
            return new Radii(
                    game.kind(Unit.PLAYER).radius(),
                    game.radii().stream().findFirst().orElse(0));
        }
    }

    PredictionMap(GameMap map, Radii radii) {
        int own = radii.player() == 0 ? map.unitRadius() : radii.player();
        smallestRadius = radii.smallest() == 0 ? map.unitRadius() : Math.min(radii.smallest(), map.unitRadius());
        mesh = NavMesh.bake(map.bounds(), map.walls(), own);
        finder = new PathFinder(mesh);
        interpolationFinder = smallestRadius == own
                ? finder
                : new PathFinder(NavMesh.bake(map.bounds(), map.walls(), smallestRadius));
        grid = new CellGrid(map.cellSize());
    }

    /** Replaces the obstacles, and returns whether they have changed. */
    boolean setObstacles(List<Bounds> boxes) {
        if (boxes.equals(obstacles)) {
            return false;
        }
        obstacles = boxes;
        mesh = mesh.withObstacles(boxes);
        last = null;
        return true;
    }

    /** The ground that the player walks on. */
    public NavMesh mesh() {
        return mesh;
    }

    CellGrid grid() {
        return grid;
    }

    /** Caches the last result, because prediction replays one click several times and a client has no path index. */
    Route route(Position from, Position to) {
        if (last == null || !last.from().equals(from) || !last.to().equals(to)) {
            last = new CachedSearch(from, to, finder.find(mesh, from, to));
        }
        return last.route();
    }

    /** The points to pass between two poses of a unit, so that it does not cut through a corner. */
    List<Position> pathBetween(Position from, Position to) {
        // Both ends are a radius from any wall, so a line this short cannot reach one.
        if (from.distanceTo(to) <= 2 * smallestRadius) {
            return List.of(to);
        }
        var path = new ArrayList<>(interpolationFinder.find(from, to).corners());
        path.add(to);
        return path;
    }
}
