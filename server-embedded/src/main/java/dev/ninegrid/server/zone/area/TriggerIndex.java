package dev.ninegrid.server.zone.area;

import dev.ninegrid.world.Bounds;
import dev.ninegrid.world.Footprint;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.Shape;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.index.strtree.STRtree;

/** A spatial index of areas and portals. Each may have several shapes, and covers their union. */
public final class TriggerIndex {
    /** A shorter part of a segment is only a rounding error between two boundaries that coincide. */
    private static final double LEAST_FRACTION = 1e-9;

    /** The nearest first, so that a point among many triggers looks at few of them. */
    private static final List<Integer> CLEARANCE_HORIZONS =
            List.of(2 * Position.PER_TILE, 8 * Position.PER_TILE, 32 * Position.PER_TILE);

    private final STRtree tree = new STRtree();
    private int pieces;

    private record TriggerShape(int order, Trigger trigger, Footprint footprint) {}

    /** Add all shapes before the first query. Results list triggers in the order in which they were added. */
    void add(Trigger trigger, Shape shape) {
        List<Position> points = shape.points();
        if (shape instanceof Shape.Polyline && points.size() > 2) {
            // A single bounding box around a long line would overlap almost everything.
            for (int leg = 1; leg < points.size(); leg++) {
                add(trigger, new Shape.Polyline(points.subList(leg - 1, leg + 1)));
            }
            return;
        }
        var footprint = new Footprint(shape);
        Bounds box = footprint.bounds();
        tree.insert(
                new Envelope(box.minX(), box.maxX(), box.minY(), box.maxY()),
                new TriggerShape(pieces++, trigger, footprint));
    }

    public List<Trigger> at(Position point, Predicate<Trigger> wanted) {
        return covering(shapesInBox(point, point, wanted), point.x(), point.y());
    }

    /** How far the point can move along each axis, at least, without meeting the boundary of a trigger. */
    int clearance(Position point, Predicate<Trigger> wanted) {
        double clear = 0;
        for (int horizon : CLEARANCE_HORIZONS) {
            clear = horizon;
            for (TriggerShape piece : shapesAround(point, horizon, wanted)) {
                clear = Math.min(clear, piece.footprint().clearance(point) / Math.sqrt(2));
            }
            if (clear < horizon) {
                break;
            }
        }
        return (int) clear - 1;
    }

    private List<TriggerShape> shapesAround(Position point, int distance, Predicate<Trigger> wanted) {
        return shapesInBox(
                new Position(point.x() - distance, point.y() - distance),
                new Position(point.x() + distance, point.y() + distance),
                wanted);
    }

    /** The triggers whose bounding box is within a distance of the point. */
    public List<Trigger> near(Position point, int distance) {
        return shapesAround(point, distance, any -> true).stream()
                .map(TriggerShape::trigger)
                .distinct()
                .toList();
    }

    /**
     * Cuts a segment at every trigger boundary. It reports the triggers that cover each part, in order, and then those
     * that cover the segment's end.
     */
    public void sweep(Position from, Position to, Predicate<Trigger> wanted, Consumer<List<Trigger>> stretches) {
        List<TriggerShape> nearby = shapesInBox(from, to, wanted);
        if (nearby.isEmpty()) {
            stretches.accept(List.of());
            return;
        }
        var cuts = new TreeSet<>(List.of(1.0));
        for (TriggerShape piece : nearby) {
            piece.footprint().forEachBoundary(from, to, fraction -> {
                if (fraction > 0 && fraction < 1) {
                    cuts.add(fraction);
                }
            });
        }
        double start = 0;
        for (double end : cuts) {
            if (end - start > LEAST_FRACTION) {
                double middle = (start + end) / 2;
                stretches.accept(covering(
                        nearby, from.x() + middle * (to.x() - from.x()), from.y() + middle * (to.y() - from.y())));
            }
            start = end;
        }
        stretches.accept(covering(nearby, to.x(), to.y()));
    }

    private List<TriggerShape> shapesInBox(Position corner, Position opposite, Predicate<Trigger> wanted) {
        var found = new ArrayList<TriggerShape>();
        tree.query(new Envelope(corner.x(), opposite.x(), corner.y(), opposite.y()), item -> {
            if (item instanceof TriggerShape piece && wanted.test(piece.trigger())) {
                found.add(piece);
            }
        });
        found.sort(Comparator.comparingInt(TriggerShape::order));
        return found;
    }

    private static List<Trigger> covering(List<TriggerShape> nearby, double x, double y) {
        var found = new ArrayList<Trigger>();
        for (TriggerShape piece : nearby) {
            if (piece.footprint().contains(x, y) && !found.contains(piece.trigger())) {
                found.add(piece.trigger());
            }
        }
        return found;
    }
}
