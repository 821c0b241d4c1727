package dev.ninegrid.server.zone.movement;

import dev.ninegrid.nav.NavMesh;
import dev.ninegrid.world.Bounds;
import dev.ninegrid.world.Position;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * Chooses where a unit goes when obstacles cover it, so that building on a unit does not move it through a locked door.
 * A unit that is boxed in has to cross something, and crosses the newest obstacles.
 */
final class WayOutSearch {
    private static final int RANGE = 8 * Position.PER_TILE;
    private static final int MAX_CROSSED = 64;

    /** Puts an exit just outside the margin that the navmesh leaves round a box. */
    private static final int SLACK = 10;

    private static final Comparator<BlockingUnit> NEWEST_FIRST = Comparator.comparingLong(BlockingUnit::since)
            .thenComparingInt(BlockingUnit::unitId)
            .reversed();

    private final NavMesh mesh;
    private final Position covered;
    private final List<Position> exits = new ArrayList<>();

    /** The mesh without the obstacles that the unit may cross. */
    private NavMesh passable;

    WayOutSearch(NavMesh mesh, Position covered) {
        this.mesh = mesh;
        this.covered = covered;
        passable = mesh;
    }

    /** @param nearest the nearest open ground, which is the result unless another obstacle lies before it */
    Position find(ZoneObstacles obstacles, Position nearest) {
        if (mesh.obstaclesAlong(covered, nearest).stream().allMatch(this::covers)) {
            return nearest;
        }
        List<Bounds> near = obstacles
                .touching(
                        new Bounds(covered.x() - RANGE, covered.y() - RANGE, covered.x() + RANGE, covered.y() + RANGE))
                .stream()
                .sorted(NEWEST_FIRST)
                .map(BlockingUnit::box)
                .toList();
        exits.add(nearest);
        near.stream().filter(this::covers).limit(MAX_CROSSED).forEach(this::allowCrossing);
        var others =
                near.stream().filter(box -> !covers(box)).limit(MAX_CROSSED).iterator();
        Optional<Position> exit = nearestExit();
        while (exit.isEmpty() && others.hasNext()) {
            allowCrossing(others.next());
            exit = nearestExit();
        }
        return exit.orElse(nearest);
    }

    private boolean covers(Bounds box) {
        return box.contains(covered) || box.clamp(covered).distanceTo(covered) < mesh.radius();
    }

    private void allowCrossing(Bounds box) {
        passable = passable.without(box);
        int margin = mesh.radius() + SLACK;
        for (int x : new int[] {box.minX() - margin, covered.x(), box.maxX() + margin}) {
            for (int y : new int[] {box.minY() - margin, covered.y(), box.maxY() + margin}) {
                exits.add(mesh.nearestOpen(new Position(x, y)));
            }
        }
    }

    /** Prefers an exit in a straight line, since one that takes a detour may lie behind a wall. */
    private Optional<Position> nearestExit() {
        Position start = passable.nearestOpen(covered);
        List<Position> open = exits.stream()
                .distinct()
                .filter(mesh::contains)
                .sorted(Comparator.comparingInt(covered::distanceTo))
                .toList();
        return open.stream()
                .filter(exit -> passable.isClear(start, exit))
                .findFirst()
                .or(() -> open.stream()
                        .filter(exit -> passable.canReach(start, exit))
                        .findFirst());
    }
}
