package dev.ninegrid.server.zone.crowd;

import dev.ninegrid.nav.NavMesh;
import dev.ninegrid.world.FrameRate;
import dev.ninegrid.world.Position;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Fills the grid for a frame, and moves each body that has appeared on top of another to free ground nearby. */
final class BodyPlacer {
    /** Bodies that the frame's budget does not reach are placed in the next frames. */
    private static final int MAX_SPOTS_IN_FRAME = 10_000;

    /** A body that finds no room among this many spots continues a search that it shares with those near it. */
    private static final int OWN_SPOTS = 19;

    private static final int SHARED_WITHIN_BITS = 12;

    private final BodyGrid grid;
    private final List<Body> jumped = new ArrayList<>();
    private final List<Body> near = new ArrayList<>();
    private final Map<Neighbourhood, FloodFill> shared = new HashMap<>();
    private int spotsLeft;

    private record Neighbourhood(int column, int row, int radius) {}

    /** Visits spots a body's width apart, outward from a start, and never across a wall. */
    private static final class FloodFill {
        final NavMesh mesh;
        final Position start;
        final int radius;
        final Queue<Position> open = new ArrayDeque<>();
        final Set<Position> seenCells = new HashSet<>();

        FloodFill(Body body) {
            mesh = body.mesh();
            start = body.position();
            radius = body.radius();
            visit(start);
        }

        Position next() {
            Position spot = open.remove();
            for (int heading = 0; heading < 360; heading += 60) {
                List<Position> path = mesh.slide(spot, heading, 2 * radius + 2);
                if (!path.isEmpty()) {
                    visit(path.get(path.size() - 1));
                }
            }
            return spot;
        }

        private void visit(Position spot) {
            var cell = new Position(
                    Math.floorDiv(spot.x() - start.x() + radius / 2, radius),
                    Math.floorDiv(spot.y() - start.y() + radius / 2, radius));
            if (seenCells.add(cell)) {
                open.add(spot);
            }
        }
    }

    BodyPlacer(BodyGrid grid) {
        this.grid = grid;
    }

    void placeAll(List<Body> bodies, long frame) {
        grid.reset(bodies.size());
        for (Body body : bodies) {
            if (body.needsPlacing(frame)) {
                jumped.add(body);
            } else {
                grid.add(body);
            }
        }
        if (jumped.isEmpty()) {
            return;
        }
        spotsLeft = MAX_SPOTS_IN_FRAME;
        // A frozen body stays where the game put it, so any that it has landed on are placed again.
        List<Body> frozen = jumped.stream().filter(Body::isFrozen).toList();
        if (!frozen.isEmpty()) {
            makeRoomFor(frozen, bodies);
        }
        for (Body body : jumped) {
            Position spot = freeSpotFor(body);
            if (spot != null) {
                body.placeAt(spot);
            } else {
                body.postponePlacement(frame + (spotsLeft > 0 ? FrameRate.PER_SECOND : 1));
            }
            grid.add(body);
        }
        jumped.clear();
        shared.clear();
    }

    private void makeRoomFor(List<Body> frozen, List<Body> bodies) {
        var unplaced = new HashSet<>(jumped);
        for (Body body : frozen) {
            body.placeAt(body.position());
            findOverlapping(body.position(), body.radius());
            unplaced.addAll(near);
        }
        jumped.clear();
        grid.reset(bodies.size());
        for (Body body : bodies) {
            if (unplaced.contains(body) && !body.isFrozen()) {
                jumped.add(body);
            } else {
                grid.add(body);
            }
        }
    }

    private @Nullable Position freeSpotFor(Body body) {
        findOverlapping(body.position(), body.radius());
        if (near.isEmpty()) {
            return body.position();
        }
        var key = new Neighbourhood(body.x() >> SHARED_WITHIN_BITS, body.y() >> SHARED_WITHIN_BITS, body.radius());
        FloodFill common = shared.get(key);
        var own = new FloodFill(body);
        if (common == null || !body.mesh().isClear(body.position(), common.start)) {
            shared.put(key, own);
            return search(own, Integer.MAX_VALUE);
        }
        Position spot = common.start.equals(body.position()) ? null : search(own, OWN_SPOTS);
        return spot != null ? spot : search(common, Integer.MAX_VALUE);
    }

    private @Nullable Position search(FloodFill fill, int maxSpots) {
        for (int tried = 0; tried < maxSpots && spotsLeft > 0 && !fill.open.isEmpty(); tried++) {
            spotsLeft--;
            Position spot = fill.next();
            findOverlapping(spot, fill.radius);
            if (near.isEmpty()) {
                return spot;
            }
        }
        return null;
    }

    private void findOverlapping(Position spot, int radius) {
        grid.findNear(spot.x(), spot.y(), radius, near);
        near.removeIf(other -> Direction.distance(spot, other.position())
                >= ContactResolver.MIN_SEPARATION * (radius + other.radius()));
    }
}
