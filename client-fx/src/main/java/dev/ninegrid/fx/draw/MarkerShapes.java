package dev.ninegrid.fx.draw;

import dev.ninegrid.world.Position;
import javafx.scene.paint.Color;
import javafx.scene.shape.StrokeLineCap;

/** Markers that differ in shape as well as colour. Each has a dark outline, so that it is visible on any ground. */
public final class MarkerShapes {
    private static final Color OUTLINE = Palette.faded(Palette.NIGHT, 0.6);
    private static final double OUTLINE_WIDTH = 2;
    private static final double DASH = 4;

    private MarkerShapes() {}

    public static void ring(ShapeRenderer shapes, Position centre, double radius, Color color, double width) {
        shapes.ring(centre, radius, outlineOf(color), width + OUTLINE_WIDTH);
        shapes.ring(centre, radius, color, width);
    }

    public static void dashedRing(ShapeRenderer shapes, Position centre, double radius, Color color, double width) {
        shapes.ring(centre, radius, outlineOf(color), width + OUTLINE_WIDTH);
        shapes.graphics().save();
        shapes.graphics().setLineCap(StrokeLineCap.BUTT);
        shapes.graphics().setLineDashes(DASH * shapes.viewport().density());
        shapes.ring(centre, radius, color, width);
        shapes.graphics().restore();
    }

    public static void cross(ShapeRenderer shapes, Position centre, double radius, Color color, double width) {
        strokeCross(shapes, centre, radius, outlineOf(color), width + OUTLINE_WIDTH);
        strokeCross(shapes, centre, radius, color, width);
    }

    public static void diamond(ShapeRenderer shapes, Position centre, double radius, Color color) {
        fillDiamond(shapes, centre, radius + OUTLINE_WIDTH, Palette.NIGHT);
        fillDiamond(shapes, centre, radius, color);
    }

    private static Color outlineOf(Color color) {
        return Palette.faded(OUTLINE, color.getOpacity());
    }

    private static void strokeCross(ShapeRenderer shapes, Position centre, double radius, Color color, double width) {
        Viewport viewport = shapes.viewport();
        double x = viewport.x(centre);
        double y = viewport.y(centre);
        double arm = 0.7 * radius * viewport.density();
        shapes.graphics().setStroke(color);
        shapes.graphics().setLineWidth(width * viewport.density());
        shapes.graphics().strokeLine(x - arm, y - arm, x + arm, y + arm);
        shapes.graphics().strokeLine(x - arm, y + arm, x + arm, y - arm);
    }

    private static void fillDiamond(ShapeRenderer shapes, Position centre, double radius, Color color) {
        double x = shapes.viewport().x(centre);
        double y = shapes.viewport().y(centre);
        double arm = radius * shapes.viewport().density();
        shapes.graphics().setFill(color);
        shapes.graphics().fillPolygon(new double[] {x - arm, x, x + arm, x}, new double[] {y, y - arm, y, y + arm}, 4);
    }
}
