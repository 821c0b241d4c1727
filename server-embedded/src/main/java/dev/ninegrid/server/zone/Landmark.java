package dev.ninegrid.server.zone;

import dev.ninegrid.api.Point;
import dev.ninegrid.map.Area;
import dev.ninegrid.map.Portal;
import dev.ninegrid.server.rules.Arguments;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.Shape;
import java.awt.geom.Line2D;
import java.awt.geom.Path2D;
import java.util.List;
import java.util.Optional;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Envelope;

/** One of the map's areas or portals in one zone. */
final class Landmark implements dev.ninegrid.api.Area {
    /** Nothing could enter a point or a line, so they reach this far. */
    private static final int REACH = Position.PER_TILE / 2;

    private static final int TRIES = 30;

    final @Nullable Portal portal;
    final Envelope box = new Envelope();

    private final Scene scene;
    private final Area area;
    private final Path2D outline = new Path2D.Double(Path2D.WIND_EVEN_ODD);

    Landmark(Scene scene, Area area, @Nullable Portal portal) {
        this.scene = scene;
        this.area = area;
        this.portal = portal;
        outline.moveTo(corners().get(0).x(), corners().get(0).y());
        for (Position corner : corners()) {
            outline.lineTo(corner.x(), corner.y());
            box.expandToInclude(corner.x(), corner.y());
        }
        box.expandBy(isFilled() ? 0 : REACH);
    }

    private List<Position> corners() {
        return area.shape().points();
    }

    private boolean isFilled() {
        return area.shape() instanceof Shape.Polygon;
    }

    boolean contains(Position point) {
        return isFilled()
                ? outline.contains(point.x(), point.y())
                : IntStream.range(0, corners().size()).anyMatch(index -> {
                    Position from = corners().get(Math.max(0, index - 1));
                    Position to = corners().get(index);
                    return Line2D.ptSegDist(from.x(), from.y(), to.x(), to.y(), point.x(), point.y()) <= REACH;
                });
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
        return contains(Actor.positionOf(point));
    }

    @Override
    public Point randomPoint() {
        RandomGenerator random = scene.random();
        for (int tries = 0; tries < TRIES && corners().size() > 1; tries++) {
            var point = new Position((int) (box.getMinX() + random.nextDouble() * box.getWidth()), (int)
                    (box.getMinY() + random.nextDouble() * box.getHeight()));
            if (contains(point) && scene.terrain().mesh().contains(point)) {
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
