package dev.ninegrid.nav.placement;

import dev.ninegrid.nav.NavMesh;
import dev.ninegrid.nav.geometry.PlaneMath;
import dev.ninegrid.nav.mesh.BakedMesh;
import dev.ninegrid.nav.mesh.HalfEdgeMesh;
import dev.ninegrid.world.Footprint;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.Shape;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryFactory;

/**
 * Finds where a unit can stand in or next to an area, and in which connected region of the mesh. The mesh must not be
 * empty.
 */
public final class AreaReachability {
    /** A unit whose body is this near to something touches it. */
    private static final int TOUCH_SLACK = Position.PER_TILE / 10;

    private final NavMesh navMesh;
    private final BakedMesh baked;

    public AreaReachability(NavMesh navMesh) {
        this.navMesh = navMesh;
        baked = navMesh.baked();
    }

    /** The region of the nearest open ground. A unit can walk between two points if their regions are equal. */
    public int regionAt(Position position) {
        long point = PlaneMath.point(position);
        return baked.locator()
                .regionAt(baked.contains(position) ? point : baked.boundary().entryPoint(point));
    }

    /** The regions in which a {@link SpawnPointPicker} for these areas puts units. */
    public Set<Integer> spawnRegions(List<Shape> areas) {
        boolean[] spawnedIn = new SpawnPointPicker(navMesh, areas).regionsSpawnedIn();
        return IntStream.range(0, spawnedIn.length)
                .filter(region -> spawnedIn[region])
                .boxed()
                .collect(Collectors.toSet());
    }

    /** Points spread over where a {@link SpawnPointPicker} for this area puts units; none if it is blocked. */
    public List<Position> spawnPoints(Shape area) {
        return SpawnTriangle.of(baked, area).stream()
                .map(patch -> new Position((int) Math.round((patch.a().x + patch.b().x + patch.c().x) / 3), (int)
                        Math.round((patch.a().y + patch.b().y + patch.c().y) / 3)))
                .toList();
    }

    /**
     * Points of open ground inside the area's {@link Footprint}, spread over all of it; none if no unit can step on it.
     */
    public List<Position> openPoints(Shape area) {
        var footprint = new Footprint(area);
        return polygonsOf(area)
                .flatMap(polygon -> spawnPoints(polygon).stream())
                .filter(point -> footprint.contains(point) && baked.contains(point))
                .toList();
    }

    private static Stream<Shape> polygonsOf(Shape area) {
        if (area instanceof Shape.Polygon) {
            return Stream.of(area);
        }
        List<Position> line = area.points();
        return IntStream.range(0, line.size()).mapToObj(leg -> around(line.get(Math.max(0, leg - 1)), line.get(leg)));
    }

    private static Shape around(Position from, Position to) {
        Geometry leg = new GeometryFactory()
                .createLineString(
                        new Coordinate[] {new Coordinate(from.x(), from.y()), new Coordinate(to.x(), to.y())});
        return new Shape.Polygon(Arrays.stream(leg.buffer(Footprint.REACH).getCoordinates())
                .skip(1)
                .map(corner -> new Position((int) Math.round(corner.x), (int) Math.round(corner.y)))
                .toList());
    }

    /** How far from a unit's centre it touches things. */
    public int touchDistance() {
        return baked.clearance() + TOUCH_SLACK;
    }

    public boolean touches(Position unit, Shape area) {
        return new Footprint(area).distanceTo(unit) <= touchDistance();
    }

    /**
     * Returns where a unit must walk to enter the area or, if it cannot, to touch it. That is {@code aim} itself if it
     * is reachable and inside the area.
     */
    public Optional<Position> approach(Shape area, Position from, Position aim) {
        int region = regionAt(from);
        if (region == HalfEdgeMesh.NONE) {
            return Optional.empty();
        }
        if (new Footprint(area).contains(aim) && baked.contains(aim) && regionAt(aim) == region) {
            return Optional.of(aim);
        }
        return openPoints(area).stream()
                .filter(point -> regionAt(point) == region)
                .min(Comparator.comparingInt(aim::distanceTo))
                .or(() -> touchPoints(area, region).min(Comparator.comparingInt(from::distanceTo)));
    }

    /** Places in the region from which a unit touches the area. */
    public Stream<Position> touchPoints(Shape area, int region) {
        List<Position> corners = area.points();
        var outline = new ArrayList<>(corners);
        for (int side = 0; side < corners.size(); side++) {
            outline.add(corners.get(side).toward(corners.get((side + 1) % corners.size()), 0.5));
        }
        return outline.stream()
                .map(PlaneMath::point)
                .map(point -> PlaneMath.position(baked.boundary().nearestIn(region, point, point)))
                .filter(point -> baked.contains(point) && regionAt(point) == region && touches(point, area));
    }
}
