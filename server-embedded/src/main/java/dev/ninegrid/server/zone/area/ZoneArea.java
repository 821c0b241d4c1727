package dev.ninegrid.server.zone.area;

import dev.ninegrid.api.Point;
import dev.ninegrid.map.Area;
import dev.ninegrid.server.game.rules.ApiArguments;
import dev.ninegrid.server.game.rules.ApiPoints;
import dev.ninegrid.world.Bounds;
import dev.ninegrid.world.Footprint;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.Shape;
import java.util.List;
import java.util.Optional;
import java.util.random.RandomGenerator;

/** Implements the API's {@link dev.ninegrid.api.Area} for one map object in one zone. */
public final class ZoneArea implements dev.ninegrid.api.Area, Trigger {
    private static final int RANDOM_POINT_TRIES = 30;

    private final AreaContext host;
    private final Area area;
    private final Footprint footprint;

    ZoneArea(AreaContext host, Area area) {
        this.host = host;
        this.area = area;
        footprint = new Footprint(area.shape());
    }

    Shape shape() {
        return area.shape();
    }

    @Override
    public int id() {
        return area.id();
    }

    @Override
    public String name() {
        return area.name();
    }

    @Override
    public String type() {
        return area.type();
    }

    @Override
    public Optional<String> property(String name) {
        return area.property(ApiArguments.require(name, "A property's name"));
    }

    @Override
    public boolean contains(Point point) {
        return footprint.contains(ApiPoints.toPosition(point));
    }

    @Override
    public Point center() {
        return ApiPoints.toPoint(footprint.middle());
    }

    @Override
    public Point randomPoint() {
        RandomGenerator random = host.random();
        List<Position> corners = area.shape().points();
        Bounds box = footprint.bounds();
        for (int tries = 0; tries < RANDOM_POINT_TRIES && corners.size() > 1; tries++) {
            var point = new Position((int) (box.minX() + random.nextDouble() * box.width()), (int)
                    (box.minY() + random.nextDouble() * box.height()));
            if (footprint.contains(point) && host.mesh().contains(point)) {
                return ApiPoints.toPoint(point);
            }
        }
        return ApiPoints.toPoint(host.nearestWalkable(corners.get(0)));
    }

    /** Not the identity hash, so that the rules' own hash maps of areas have the same order in every run. */
    @Override
    public int hashCode() {
        return area.id();
    }

    @Override
    public String toString() {
        return "area " + id() + " (" + (type() + " " + name()).strip() + ")";
    }
}
