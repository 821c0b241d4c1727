package dev.ninegrid.server.zone.movement;

import dev.ninegrid.game.GameData;
import dev.ninegrid.nav.NavMesh;
import dev.ninegrid.server.game.MapNavigation;
import dev.ninegrid.world.Position;

/** Where units can stand and walk in one zone: on its map's navmeshes, among its own obstacles. */
public final class ZoneNavigation {
    private final ZoneObstacles obstacles;
    private MapNavigation map;

    public ZoneNavigation(MapNavigation map, ZoneObstacles obstacles) {
        this.map = map;
        this.obstacles = obstacles;
    }

    public void setMap(MapNavigation next) {
        map = next;
        obstacles.dropMeshes();
    }

    long obstacleVersion() {
        return obstacles.version();
    }

    /**
     * The ground as it is now. The result never changes, so another thread may search it.
     *
     * @param radius a kind's; 0 for the map's own
     */
    public NavMesh mesh(int radius) {
        return obstacles.addedTo(map.mesh(radius));
    }

    /** The ground that a unit walks on. An obstacle does not block itself. */
    public NavMesh meshOf(Movable walker) {
        NavMesh mesh = mesh(walker.radius());
        BlockingUnit own =
                walker.kindData().isObstacle() ? obstacles.of(walker.unit().id()) : null;
        return own == null ? mesh : mesh.without(own.box());
    }

    /** Where a new unit of a kind is put. */
    public Position placement(GameData.UnitKind kind, Position wanted) {
        // An obstacle needs no mesh, and a map may spawn thousands of them at once.
        if (kind.isObstacle()) {
            return map.placement(kind, wanted);
        }
        NavMesh mesh = mesh(kind.radius());
        Position nearest = map.placement(kind, mesh, wanted);
        return mesh.isBlocked(wanted) && map.mesh(kind.radius()).contains(wanted)
                ? new WayOutSearch(mesh, wanted).find(obstacles, nearest)
                : nearest;
    }

    /** Where a unit goes that is not an obstacle itself, and that obstacles cover. */
    public Position wayOut(Movable unit) {
        NavMesh mesh = meshOf(unit);
        Position covered = unit.unit().position();
        return new WayOutSearch(mesh, covered).find(obstacles, mesh.nearestOpen(covered));
    }

    /** Where a teleport to the target ends. */
    public Position landing(Movable unit, Position target) {
        return unit.kindData().isObstacle()
                ? map.placement(unit.kindData(), target)
                : map.landing(mesh(unit.radius()), unit.unit().position(), target);
    }
}
