package dev.ninegrid.fx.workbench.widget;

import javafx.scene.control.Label;
import javafx.scene.layout.StackPane;
import javafx.scene.paint.Color;
import javafx.scene.shape.Ellipse;
import javafx.scene.shape.LineTo;
import javafx.scene.shape.MoveTo;
import javafx.scene.shape.Path;
import javafx.scene.shape.Rectangle;
import javafx.scene.shape.Shape;
import javafx.scene.shape.StrokeLineCap;

/** The entries of legends: a sample of what is drawn, and what it means. */
public final class LegendEntries {
    private LegendEntries() {}

    public static Label square(String meaning, Color color) {
        return of(meaning, new Rectangle(10, 10, color));
    }

    public static Label line(String meaning, Color color, double width) {
        return of(meaning, new Rectangle(14, width, color));
    }

    public static Label ring(String meaning, Color color, double radius) {
        return of(meaning, outline(new Ellipse(radius, 0.6 * radius), color));
    }

    public static Label dashedRing(String meaning, Color color, double radius) {
        Shape ring = outline(new Ellipse(radius, 0.6 * radius), color);
        ring.getStrokeDashArray().add(3.0);
        return of(meaning, ring);
    }

    public static Label cross(String meaning, Color color) {
        return of(
                meaning,
                outline(new Path(new MoveTo(0, 0), new LineTo(9, 9), new MoveTo(0, 9), new LineTo(9, 0)), color));
    }

    public static Label of(String meaning, Shape sample) {
        var place = new StackPane(sample);
        place.getStyleClass().add("sample");
        return new Label(meaning, place);
    }

    private static Shape outline(Shape shape, Color color) {
        shape.setFill(null);
        shape.setStroke(color);
        shape.setStrokeWidth(2);
        shape.setStrokeLineCap(StrokeLineCap.BUTT);
        return shape;
    }
}
