package dev.ninegrid.server.zone;

import dev.ninegrid.api.Point;
import dev.ninegrid.map.Area;
import dev.ninegrid.server.rules.Arguments;
import dev.ninegrid.world.Bounds;
import dev.ninegrid.world.Footprint;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.Shape;
import java.util.List;
import java.util.Optional;
import java.util.random.RandomGenerator;

/** One of the map's areas in one zone, as the rules see it. */
final class ZoneArea implements dev.ninegrid.api.Area, Trigger {
    private static final int TRIES = 30;

    private final Scene scene;
    private final Area area;
    private final Footprint footprint;

    ZoneArea(Scene scene, Area area) {
        this.scene = scene;
        this.area = area;
        footprint = new Footprint(area.shape());
    }

    Shape shape() {
        return area.shape();
    }

    private List<Position> corners() {
        return area.shape().points();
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
        return area.property(Arguments.require(name, "A property's name"));
    }

    @Override
    public boolean contains(Point point) {
        return footprint.contains(Actor.positionOf(point));
    }

    @Override
    public Point center() {
        return Actor.pointOf(footprint.middle());
    }

    @Override
    public Point randomPoint() {
        RandomGenerator random = scene.random();
        Bounds box = footprint.bounds();
        for (int tries = 0; tries < TRIES && corners().size() > 1; tries++) {
            var point = new Position((int) (box.minX() + random.nextDouble() * box.width()), (int)
                    (box.minY() + random.nextDouble() * box.height()));
            if (footprint.contains(point) && scene.terrain().mesh().contains(point)) {
                return Actor.pointOf(point);
            }
        }
        return Actor.pointOf(scene.terrain().nearestWalkable(corners().get(0)));
    }

    @Override
    public String toString() {
        return "area " + id() + " (" + (type() + " " + name()).strip() + ")";
    }
}
