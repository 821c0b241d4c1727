package dev.ninegrid.fx.draw;

import dev.ninegrid.world.Position;
import javafx.scene.paint.Color;
import javafx.scene.shape.StrokeLineCap;

/** Marks that differ in shape, and not only in colour. Each has a dark rim, so that it shows on any ground. */
public final class Signs {
    private static final Color RIM = Palette.faded(Palette.NIGHT, 0.6);
    private static final double RIM_WIDTH = 2;
    private static final double DASH = 4;

    private Signs() {}

    public static void ring(Pen pen, Position centre, double radius, Color color, double width) {
        pen.ring(centre, radius, rimOf(color), width + RIM_WIDTH);
        pen.ring(centre, radius, color, width);
    }

    public static void dashedRing(Pen pen, Position centre, double radius, Color color, double width) {
        pen.ring(centre, radius, rimOf(color), width + RIM_WIDTH);
        pen.graphics().save();
        pen.graphics().setLineCap(StrokeLineCap.BUTT);
        pen.graphics().setLineDashes(DASH * pen.lens().density());
        pen.ring(centre, radius, color, width);
        pen.graphics().restore();
    }

    public static void cross(Pen pen, Position centre, double radius, Color color, double width) {
        strokeCross(pen, centre, radius, rimOf(color), width + RIM_WIDTH);
        strokeCross(pen, centre, radius, color, width);
    }

    public static void diamond(Pen pen, Position centre, double radius, Color color) {
        fillDiamond(pen, centre, radius + RIM_WIDTH, Palette.NIGHT);
        fillDiamond(pen, centre, radius, color);
    }

    private static Color rimOf(Color color) {
        return Palette.faded(RIM, color.getOpacity());
    }

    private static void strokeCross(Pen pen, Position centre, double radius, Color color, double width) {
        Lens lens = pen.lens();
        double x = lens.x(centre);
        double y = lens.y(centre);
        double arm = 0.7 * radius * lens.density();
        pen.graphics().setStroke(color);
        pen.graphics().setLineWidth(width * lens.density());
        pen.graphics().strokeLine(x - arm, y - arm, x + arm, y + arm);
        pen.graphics().strokeLine(x - arm, y + arm, x + arm, y - arm);
    }

    private static void fillDiamond(Pen pen, Position centre, double radius, Color color) {
        double x = pen.lens().x(centre);
        double y = pen.lens().y(centre);
        double arm = radius * pen.lens().density();
        pen.graphics().setFill(color);
        pen.graphics().fillPolygon(new double[] {x - arm, x, x + arm, x}, new double[] {y, y - arm, y, y + arm}, 4);
    }
}
