package dev.ninegrid.server.zone.area;

import dev.ninegrid.api.Area;
import dev.ninegrid.api.Point;
import dev.ninegrid.server.game.rules.ApiArguments;
import dev.ninegrid.server.zone.entity.Entity;
import dev.ninegrid.server.zone.entity.ZoneContext;
import dev.ninegrid.world.Bounds;
import dev.ninegrid.world.Footprint;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.Shape;
import java.util.List;
import java.util.Optional;
import java.util.random.RandomGenerator;

/** One of the map's areas in one zone, as the rules see it. */
public final class ZoneArea implements Area, Trigger {
    private static final int TRIES = 30;

    private final ZoneContext context;
    private final dev.ninegrid.map.Area area;
    private final Footprint footprint;

    public ZoneArea(ZoneContext context, dev.ninegrid.map.Area area) {
        this.context = context;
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
        return area.property(ApiArguments.require(name, "A property's name"));
    }

    @Override
    public boolean contains(Point point) {
        return footprint.contains(Entity.positionOf(point));
    }

    @Override
    public Point center() {
        return Entity.pointOf(footprint.middle());
    }

    @Override
    public Point randomPoint() {
        RandomGenerator random = context.random();
        Bounds box = footprint.bounds();
        for (int tries = 0; tries < TRIES && corners().size() > 1; tries++) {
            var point = new Position((int) (box.minX() + random.nextDouble() * box.width()), (int)
                    (box.minY() + random.nextDouble() * box.height()));
            if (footprint.contains(point) && context.zoneMap().mesh().contains(point)) {
                return Entity.pointOf(point);
            }
        }
        return Entity.pointOf(context.zoneMap().nearestWalkable(corners().get(0)));
    }

    @Override
    public String toString() {
        return "area " + id() + " (" + (type() + " " + name()).strip() + ")";
    }
}
