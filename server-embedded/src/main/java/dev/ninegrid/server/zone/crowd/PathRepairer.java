package dev.ninegrid.server.zone.crowd;

import dev.ninegrid.nav.NavMesh;
import dev.ninegrid.nav.Route;
import dev.ninegrid.nav.geometry.PlaneMath;
import dev.ninegrid.server.game.ZoneMap;
import dev.ninegrid.server.zone.external.ExternalInputs;
import dev.ninegrid.world.Position;
import java.util.List;
import java.util.function.Supplier;

/** Makes the path of a body that has left it short again. */
final class PathRepairer {
    /** Beyond this many, bodies return to their paths by the way that they came. */
    private static final int MAX_SEARCHES_IN_FRAME = 32;

    private final Supplier<ZoneMap> map;
    private final ExternalInputs external;
    private int searchesLeft;

    PathRepairer(Supplier<ZoneMap> map, ExternalInputs external) {
        this.external = external;
        this.map = map;
    }

    void beginFrame() {
        searchesLeft = MAX_SEARCHES_IN_FRAME;
    }

    /**
     * Drops the points of the last detour, and the corners that the body has passed. If a wall has come between the body
     * and its next corner, it searches the way round. That is nearly a straight line, so the search is short.
     */
    void repair(Body body, List<Position> path) {
        NavMesh mesh = body.mesh();
        Position from = body.position();
        int corner = body.rejoinsAt() == null ? 0 : Math.max(0, path.indexOf(body.rejoinsAt()));
        if (corner + 1 < path.size() && mesh.isClear(from, path.get(corner + 1))) {
            path.subList(0, corner + 1).clear();
            dropPassedCorners(mesh, from, path);
        } else if (corner > 0) {
            List<Position> way = pathTo(body, path.get(corner));
            if (!way.isEmpty()) {
                path.subList(0, corner + 1).clear();
                path.addAll(0, way);
            }
        }
    }

    /** Empty if there is no way, or no time to search for it in this frame. */
    List<Position> pathTo(Body body, Position goal) {
        if (body.mesh().isClear(body.position(), goal)) {
            return List.of(goal);
        }
        if (searchesLeft-- <= 0) {
            return List.of();
        }
        NavMesh mesh = body.mesh();
        Position from = body.position();
        Route route = external.read(
                ExternalInputs.Source.DETOUR_SEARCH,
                ExternalInputs.keyOf(PlaneMath.point(from), PlaneMath.point(goal), mesh.radius(), mesh.obstacleCount()),
                () -> map.get().navigation().findPath(mesh, from, goal));
        return route.partial() ? List.of() : route.corners();
    }

    static void dropPassedCorners(NavMesh mesh, Position from, List<Position> path) {
        while (path.size() > 1 && mesh.isClear(from, path.get(1))) {
            path.remove(0);
        }
    }
}
