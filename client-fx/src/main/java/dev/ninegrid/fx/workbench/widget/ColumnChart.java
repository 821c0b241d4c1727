package dev.ninegrid.fx.workbench.widget;

import dev.ninegrid.fx.draw.Palette;
import dev.ninegrid.fx.draw.PixelCanvas;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import javafx.geometry.Pos;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.control.Label;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.scene.paint.Color;

/** A column chart of the last hundred samples of a value. If the value has parts, they are stacked. */
public final class ColumnChart extends VBox {
    public static final int COLUMNS = 100;

    private static final int HEIGHT = 34;

    private final PixelCanvas canvas = new PixelCanvas();
    private final Label latest = new Label();
    private final Deque<double[]> columns = new ArrayDeque<>();
    private final List<Color> colors;
    private final double minScale;
    private final String unit;
    private final Label scale = new Label();

    /** @param minScale the scale doubles from this until the highest column fits */
    public ColumnChart(String title, String unit, double minScale, List<Color> colors) {
        this.unit = unit;
        this.minScale = minScale;
        this.colors = colors;
        var name = new Label(title);
        name.getStyleClass().add("muted");
        canvas.setPrefHeight(HEIGHT);
        canvas.setMinHeight(HEIGHT);
        canvas.widthProperty().addListener(resized -> draw());
        scale.getStyleClass().add("scale");
        StackPane.setAlignment(scale, Pos.TOP_LEFT);
        getChildren().addAll(new BorderPane(null, null, latest, null, name), new StackPane(canvas, scale));
    }

    public void clear() {
        columns.clear();
    }

    /** Adds a column with one part for each colour. It appears at the next {@link #draw}. */
    public void add(String caption, double... parts) {
        latest.setText(caption);
        columns.add(parts.clone());
        if (columns.size() > COLUMNS) {
            columns.remove();
        }
    }

    /** Replaces all columns. */
    public void show(String caption, List<double[]> all) {
        latest.setText(caption);
        clear();
        columns.addAll(all);
        draw();
    }

    public void draw() {
        double highest = columns.stream()
                .mapToDouble(column -> Arrays.stream(column).sum())
                .max()
                .orElse(0);
        double top = minScale;
        while (top < highest) {
            top *= 2;
        }

        GraphicsContext graphics = canvas.clear();
        graphics.scale(canvas.density(), canvas.density());
        graphics.setFill(Palette.faded(Palette.SLATE, 0.5));
        graphics.fillRect(0, 0, canvas.getWidth(), HEIGHT);
        double width = canvas.getWidth() / COLUMNS;
        double x = canvas.getWidth() - columns.size() * width;
        for (double[] column : columns) {
            double y = HEIGHT;
            for (int part = 0; part < column.length; part++) {
                double height = column[part] / top * HEIGHT;
                y -= height;
                graphics.setFill(colors.get(part));
                graphics.fillRect(x, y, width, height);
            }
            x += width;
        }
        scale.setText(String.format(Locale.ROOT, "%,.0f %s", top, unit));
    }
}
