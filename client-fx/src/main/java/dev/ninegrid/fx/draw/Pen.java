package dev.ninegrid.fx.draw;

import dev.ninegrid.world.Bounds;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.Shape;
import java.util.List;
import java.util.Optional;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.paint.Color;
import javafx.scene.shape.FillRule;
import javafx.scene.shape.StrokeLineJoin;

/** Draws shapes of the world through a lens. Widths and radii are in layout units, whatever the zoom. */
public record Pen(GraphicsContext graphics, Lens lens, Tags tags) {
    public void line(Position from, Position to, Color color, double width) {
        double shift = stroke(color, width);
        double x1 = lens.x(from) + shift;
        double y1 = lens.y(from) + shift;
        double x2 = lens.x(to) + shift;
        double y2 = lens.y(to) + shift;
        if (x1 == x2 || y1 == y2) {
            double half = graphics.getLineWidth() / 2;
            graphics.setFill(color);
            fillBetween(
                    Math.min(x1, x2) - half, Math.min(y1, y2) - half, Math.max(x1, x2) + half, Math.max(y1, y2) + half);
        } else {
            graphics.strokeLine(x1, y1, x2, y2);
        }
    }

    public void path(List<Position> points, Color color, double width) {
        double shift = stroke(color, width);
        graphics.strokePolyline(xs(points, shift), ys(points, shift), points.size());
    }

    public void outline(Bounds bounds, Color color, double width) {
        List<Position> corners = Shape.rectangle(bounds).points();
        for (int i = 0; i < corners.size(); i++) {
            line(corners.get(i), corners.get((i + 1) % corners.size()), color, width);
        }
    }

    public void fill(List<Position> corners, Color color) {
        graphics.setFill(color);
        graphics.fillPolygon(xs(corners, 0), ys(corners, 0), corners.size());
    }

    public void fill(Bounds bounds, Color color) {
        graphics.setFill(color);
        uprightOf(bounds)
                .ifPresentOrElse(
                        box -> fillBetween(box.x(), box.y(), box.right(), box.bottom()),
                        () -> fill(Shape.rectangle(bounds).points(), color));
    }

    public void fillAllBut(Bounds bounds, Color color) {
        uprightOf(bounds).ifPresentOrElse(hole -> fillAllBut(hole, color), () -> fillAllButSlanted(bounds, color));
    }

    /** The hole is in dots. */
    public void fillAllBut(Area hole, Color color) {
        graphics.setFill(color);
        fillBetween(0, 0, lens.width(), hole.y());
        fillBetween(0, hole.y(), hole.x(), hole.bottom());
        fillBetween(hole.right(), hole.y(), lens.width(), hole.bottom());
        fillBetween(0, hole.bottom(), lens.width(), lens.height());
    }

    private void fillAllButSlanted(Bounds bounds, Color color) {
        graphics.setFill(color);
        graphics.beginPath();
        graphics.rect(0, 0, lens.width(), lens.height());
        List<Position> corners = Shape.rectangle(bounds).points();
        graphics.moveTo(lens.x(corners.get(3)), lens.y(corners.get(3)));
        corners.forEach(corner -> graphics.lineTo(lens.x(corner), lens.y(corner)));
        graphics.closePath();
        graphics.setFillRule(FillRule.EVEN_ODD);
        graphics.fill();
        graphics.setFillRule(FillRule.NON_ZERO);
    }

    /** A circle on the ground, and so a little flattened. */
    public void ring(Position centre, double radius, Color color, double width) {
        stroke(color, width);
        double across = radius * lens.density();
        double down = across * 0.6;
        graphics.strokeOval(lens.x(centre) - across, lens.y(centre) - down, 2 * across, 2 * down);
    }

    /** A small square with a dark rim. */
    public void dot(Position centre, double radius, Color color) {
        double half = Math.rint(radius * lens.density());
        double rim = Math.rint(lens.density());
        double x = lens.x(centre) - half;
        double y = lens.y(centre) - half;
        graphics.setFill(Palette.NIGHT);
        graphics.fillRect(x - rim, y - rim, 2 * (half + rim), 2 * (half + rim));
        graphics.setFill(color);
        graphics.fillRect(x, y, 2 * half, 2 * half);
    }

    /** A tag whose lower edge is some way above a point. */
    public void tag(String text, Color color, Position at, double above) {
        tags.draw(graphics, text, color, lens.x(at), lens.y(at) - above * lens.density(), lens.density());
    }

    /** In dots, if its sides are level and plumb on screen. Without a graphics card, a polygon costs several boxes. */
    private Optional<Area> uprightOf(Bounds bounds) {
        var first = new Position(bounds.minX(), bounds.minY());
        var next = new Position(bounds.maxX(), bounds.minY());
        var last = new Position(bounds.maxX(), bounds.maxY());
        return lens.y(first) == lens.y(next) && lens.x(next) == lens.x(last)
                ? Optional.of(Area.around(lens.x(first), lens.y(first), lens.x(last), lens.y(last)))
                : Optional.empty();
    }

    private void fillBetween(double left, double top, double right, double bottom) {
        if (left < right && top < bottom) {
            graphics.fillRect(left, top, right - left, bottom - top);
        }
    }

    /** Returns the shift that keeps a line of this width on whole dots. */
    private double stroke(Color color, double width) {
        double dots = Math.max(1, Math.rint(width * lens.density()));
        graphics.setStroke(color);
        graphics.setLineWidth(dots);
        graphics.setLineJoin(StrokeLineJoin.BEVEL);
        return dots % 2 / 2;
    }

    private double[] xs(List<Position> points, double shift) {
        return points.stream().mapToDouble(point -> lens.x(point) + shift).toArray();
    }

    private double[] ys(List<Position> points, double shift) {
        return points.stream().mapToDouble(point -> lens.y(point) + shift).toArray();
    }
}
