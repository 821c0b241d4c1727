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

/** Draws shapes at world positions through a viewport. Widths and radii are in layout units, whatever the zoom. */
public record ShapeRenderer(GraphicsContext graphics, Viewport viewport, LabelRenderer labels) {
    public void line(Position from, Position to, Color color, double width) {
        double shift = stroke(color, width);
        double x1 = viewport.x(from) + shift;
        double y1 = viewport.y(from) + shift;
        double x2 = viewport.x(to) + shift;
        double y2 = viewport.y(to) + shift;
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
        axisAlignedOf(bounds)
                .ifPresentOrElse(
                        box -> fillBetween(box.x(), box.y(), box.right(), box.bottom()),
                        () -> fill(Shape.rectangle(bounds).points(), color));
    }

    public void fillAllBut(Bounds bounds, Color color) {
        axisAlignedOf(bounds).ifPresentOrElse(hole -> fillAllBut(hole, color), () -> fillAllButSlanted(bounds, color));
    }

    /** The hole is in device pixels. */
    private void fillAllBut(PixelRect hole, Color color) {
        graphics.setFill(color);
        fillBetween(0, 0, viewport.width(), hole.y());
        fillBetween(0, hole.y(), hole.x(), hole.bottom());
        fillBetween(hole.right(), hole.y(), viewport.width(), hole.bottom());
        fillBetween(0, hole.bottom(), viewport.width(), viewport.height());
    }

    private void fillAllButSlanted(Bounds bounds, Color color) {
        graphics.setFill(color);
        graphics.beginPath();
        graphics.rect(0, 0, viewport.width(), viewport.height());
        List<Position> corners = Shape.rectangle(bounds).points();
        graphics.moveTo(viewport.x(corners.get(3)), viewport.y(corners.get(3)));
        corners.forEach(corner -> graphics.lineTo(viewport.x(corner), viewport.y(corner)));
        graphics.closePath();
        graphics.setFillRule(FillRule.EVEN_ODD);
        graphics.fill();
        graphics.setFillRule(FillRule.NON_ZERO);
    }

    /** A circle on the ground, which is drawn as a slightly flattened ellipse. */
    public void ring(Position centre, double radius, Color color, double width) {
        stroke(color, width);
        double across = radius * viewport.density();
        double down = across * 0.6;
        graphics.strokeOval(viewport.x(centre) - across, viewport.y(centre) - down, 2 * across, 2 * down);
    }

    /** A small square with a dark rim. */
    public void dot(Position centre, double radius, Color color) {
        double half = Math.rint(radius * viewport.density());
        double rim = Math.rint(viewport.density());
        double x = viewport.x(centre) - half;
        double y = viewport.y(centre) - half;
        graphics.setFill(Palette.NIGHT);
        graphics.fillRect(x - rim, y - rim, 2 * (half + rim), 2 * (half + rim));
        graphics.setFill(color);
        graphics.fillRect(x, y, 2 * half, 2 * half);
    }

    /** Draws a label whose lower edge is a number of layout units above a position. */
    public void label(String text, Color color, Position at, double above) {
        labels.draw(
                graphics, text, color, viewport.x(at), viewport.y(at) - above * viewport.density(), viewport.density());
    }

    /**
     * The bounds in device pixels, if they are axis-aligned on screen. With software rendering, filling a polygon costs
     * as much as several rectangles.
     */
    private Optional<PixelRect> axisAlignedOf(Bounds bounds) {
        var first = new Position(bounds.minX(), bounds.minY());
        var next = new Position(bounds.maxX(), bounds.minY());
        var last = new Position(bounds.maxX(), bounds.maxY());
        return viewport.y(first) == viewport.y(next) && viewport.x(next) == viewport.x(last)
                ? Optional.of(
                        PixelRect.enclosing(viewport.x(first), viewport.y(first), viewport.x(last), viewport.y(last)))
                : Optional.empty();
    }

    private void fillBetween(double left, double top, double right, double bottom) {
        if (left < right && top < bottom) {
            graphics.fillRect(left, top, right - left, bottom - top);
        }
    }

    /** Sets the stroke, and returns the offset that aligns a line of this width with whole device pixels. */
    private double stroke(Color color, double width) {
        double devicePixels = Math.max(1, Math.rint(width * viewport.density()));
        graphics.setStroke(color);
        graphics.setLineWidth(devicePixels);
        graphics.setLineJoin(StrokeLineJoin.BEVEL);
        return devicePixels % 2 / 2;
    }

    private double[] xs(List<Position> points, double shift) {
        return points.stream().mapToDouble(point -> viewport.x(point) + shift).toArray();
    }

    private double[] ys(List<Position> points, double shift) {
        return points.stream().mapToDouble(point -> viewport.y(point) + shift).toArray();
    }
}
