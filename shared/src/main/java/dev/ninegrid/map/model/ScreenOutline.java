package dev.ninegrid.map.model;

import java.awt.geom.AffineTransform;
import java.awt.geom.Point2D;
import java.util.ArrayList;
import java.util.List;

/** A polygon, a polyline or a point in screen coordinates. */
public record ScreenOutline(List<Point2D> points, boolean filled) {
    /**
     * The number of sides for each quarter of an ellipse. With eight, no side is off by more than 0.5% of the radius.
     */
    private static final int QUARTER_SIDES = 8;

    public static final int ROUND_POINTS = 4 * QUARTER_SIDES;

    public static List<Point2D> points(double... coordinates) {
        List<Point2D> points = new ArrayList<>();
        for (int i = 0; i < coordinates.length; i += 2) {
            points.add(new Point2D.Double(coordinates[i], coordinates[i + 1]));
        }
        return points;
    }

    public static ScreenOutline rectangle(double width, double height) {
        if (width == 0 && height == 0) {
            return new ScreenOutline(points(0, 0), false);
        }
        if (width == 0 || height == 0) {
            return new ScreenOutline(points(0, 0, width, height), false);
        }
        return new ScreenOutline(points(0, 0, width, 0, width, height, 0, height), true);
    }

    /**
     * The outline of an object that is not a tile. Tiled rotates it in screen space, after any isometric projection.
     */
    public static ScreenOutline of(MapObject object, AffineTransform objectToScreen) {
        double width = object.width();
        double height = object.height();
        double radius = Math.min(width, height) / 2;
        ScreenOutline upright = switch (object.shapeType()) {
            case RECTANGLE, TEXT -> rectangle(width, height);
            case ELLIPSE -> rounded(width, height, width / 2, height / 2);
            case CAPSULE -> rounded(width, height, radius, radius);
            case POINT -> rectangle(0, 0);
            case POLYGON -> new ScreenOutline(object.points(), object.points().size() > 2);
            case POLYLINE -> new ScreenOutline(object.points(), false);
        };
        Point2D pivot = objectToScreen.transform(new Point2D.Double(object.x(), object.y()), null);
        var transform = AffineTransform.getTranslateInstance(pivot.getX(), pivot.getY());
        TilePlacement.turn(transform, object.rotationDegrees());
        transform.translate(-pivot.getX(), -pivot.getY());
        transform.concatenate(objectToScreen);
        transform.translate(object.x(), object.y());
        return upright.transformed(transform);
    }

    private static ScreenOutline rounded(double width, double height, double radiusX, double radiusY) {
        if (width == 0 || height == 0) {
            return rectangle(width, height);
        }
        List<Point2D> points = new ArrayList<>();
        for (int quarter = 0; quarter < 4; quarter++) {
            double centreX = quarter == 0 || quarter == 3 ? width - radiusX : radiusX;
            double centreY = quarter < 2 ? height - radiusY : radiusY;
            boolean straightSideFollows = quarter % 2 == 0 ? width != 2 * radiusX : height != 2 * radiusY;
            for (int step = 0; step < QUARTER_SIDES + (straightSideFollows ? 1 : 0); step++) {
                // StrictMath, so that server and clients find the same walls.
                double angle = (quarter + (double) step / QUARTER_SIDES) * Math.PI / 2;
                points.add(new Point2D.Double(
                        centreX + radiusX * StrictMath.cos(angle), centreY + radiusY * StrictMath.sin(angle)));
            }
        }
        return new ScreenOutline(points, true);
    }

    public ScreenOutline transformed(AffineTransform transform) {
        return new ScreenOutline(
                points.stream().map(point -> transform.transform(point, null)).toList(), filled);
    }
}
