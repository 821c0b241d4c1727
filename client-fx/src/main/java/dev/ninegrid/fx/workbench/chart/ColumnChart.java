package dev.ninegrid.fx.workbench.chart;

import static dev.ninegrid.fx.language.UiText.tr;

import dev.ninegrid.fx.draw.Palette;
import dev.ninegrid.fx.draw.PixelCanvas;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleFunction;
import java.util.stream.IntStream;
import javafx.geometry.VPos;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.control.Label;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.Priority;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.scene.paint.Color;
import javafx.scene.text.Font;
import javafx.scene.text.TextAlignment;
import org.jspecify.annotations.Nullable;

/**
 * A column chart of a value's latest samples, with both axes. If the value has parts, they are stacked. The chart grows
 * with its panel, and shows the values of the column under the pointer.
 */
public final class ColumnChart extends VBox {
    private static final double MIN_HEIGHT = 86;
    private static final double LEFT = 38;
    private static final double TOP = 6;
    private static final double BOTTOM = 16;
    private static final double TICK = 3;
    private static final int PARTS_PER_LINE = 2;

    /** The columns stand still for this long after the pointer has moved, or a spike would slide away from it. */
    private static final long HOLD_NANOS = Duration.ofSeconds(3).toNanos();

    /** One part of each column. */
    public record Series(String name, Color color) {}

    private record Samples(TimeAxis axis, List<double[]> columns) {}

    private final PixelCanvas canvas = new PixelCanvas();
    private final Font font = Font.font(10);
    private final Label latest = new Label();
    private final Label name;
    private final HoverReadout readout;
    private final List<Series> series;
    private final double minScale;
    private final String unit;
    private @Nullable DoubleFunction<Color> colorByValue;
    private @Nullable Color thresholdColor;
    private double threshold;
    private @Nullable Samples newest;
    private @Nullable Samples drawn;
    private long pointerMovedNanos;

    /** A chart of a value that has no parts. */
    public ColumnChart(String id, String title, String unit, double minScale, Color color) {
        this(id, title, unit, minScale, List.of(new Series(title, color)));
    }

    /** @param minScale the vertical axis reaches at least this far */
    public ColumnChart(String id, String title, String unit, double minScale, List<Series> series) {
        this.unit = unit;
        this.minScale = minScale;
        this.series = List.copyOf(series);
        setId(id);
        name = new Label(tr("%s (%s)", title, unit));
        name.getStyleClass().add("muted");
        canvas.setPrefHeight(MIN_HEIGHT);
        canvas.setMinHeight(MIN_HEIGHT);
        canvas.layoutBoundsProperty().addListener((property, was, now) -> draw());
        var plot = new StackPane(canvas);
        readout = new HoverReadout(plot, () -> {
            pointerMovedNanos = System.nanoTime();
            draw();
        });
        setVgrow(plot, Priority.ALWAYS);
        setVgrow(this, Priority.ALWAYS);
        getChildren().addAll(new BorderPane(null, null, latest, null, name), plot);
    }

    /** The title's label, which can take a tooltip. */
    public Label titleLabel() {
        return name;
    }

    /** Colours each column by its height, in place of its series. */
    public void setColorByValue(DoubleFunction<Color> colors) {
        colorByValue = colors;
    }

    /** Draws a dashed line at a value, whenever the axis reaches it. */
    public void setThreshold(double value, Color color) {
        threshold = value;
        thresholdColor = color;
    }

    /**
     * Replaces all columns.
     *
     * @param columns oldest first. Each has a value for each series, or none if nothing was measured
     */
    public void show(String caption, TimeAxis axis, List<double[]> columns) {
        latest.setText(caption);
        newest = new Samples(
                axis, List.copyOf(columns.subList(Math.max(0, columns.size() - axis.columns()), columns.size())));
        draw();
    }

    private void draw() {
        if (drawn == null || readout.pointer().isEmpty() || System.nanoTime() - pointerMovedNanos > HOLD_NANOS) {
            drawn = newest;
        }
        Samples samples = drawn;
        if (samples == null || canvas.getWidth() <= LEFT) {
            return;
        }
        double top = AxisScale.top(
                samples.columns().stream().mapToDouble(ColumnChart::sum).reduce(minScale, Math::max));
        GraphicsContext graphics = canvas.clear();
        graphics.scale(canvas.density(), canvas.density());
        graphics.setFont(font);
        graphics.setFill(Palette.faded(Palette.SLATE, 0.45));
        graphics.fillRect(LEFT, TOP, canvas.getWidth() - LEFT, bottom() - TOP);
        drawValueAxis(graphics, top);
        drawTimeAxis(graphics, samples.axis());
        drawColumns(graphics, samples, top);
        if (thresholdColor != null && threshold <= top) {
            graphics.setFill(thresholdColor);
            for (double x = LEFT; x < canvas.getWidth(); x += 8) {
                graphics.fillRect(x, yOf(threshold, top), 4, 1);
            }
        }
        readout.pointer().ifPresent(pointer -> drawHovered(graphics, samples, pointer.getX()));
    }

    private void drawValueAxis(GraphicsContext graphics, double top) {
        graphics.setTextAlign(TextAlignment.RIGHT);
        graphics.setTextBaseline(VPos.CENTER);
        for (double value : new double[] {0, top / 2, top}) {
            graphics.setFill(Palette.faded(Palette.MUTED, 0.3));
            graphics.fillRect(LEFT - TICK, yOf(value, top), canvas.getWidth(), 1);
            graphics.setFill(Palette.MUTED);
            graphics.fillText(AxisScale.format(value), LEFT - TICK - 2, yOf(value, top), LEFT - TICK - 2);
        }
    }

    private void drawTimeAxis(GraphicsContext graphics, TimeAxis axis) {
        graphics.setTextBaseline(VPos.TOP);
        graphics.setFill(Palette.MUTED);
        for (int age = 0; age <= axis.columns(); age += axis.columnsPerTick()) {
            double x = rightEdgeOf(age, axis);
            graphics.fillRect(Math.max(LEFT, x - 1), bottom(), 1, TICK + 1);
            graphics.setTextAlign(age == 0 ? TextAlignment.RIGHT : TextAlignment.CENTER);
            graphics.fillText(axis.label().apply(age), x, bottom() + TICK);
        }
    }

    private void drawColumns(GraphicsContext graphics, Samples samples, double top) {
        int age = samples.columns().size();
        for (double[] column : samples.columns()) {
            double left = rightEdgeOf(age, samples.axis());
            double width = rightEdgeOf(--age, samples.axis()) - left;
            double below = 0;
            for (int part = 0; part < column.length; part++) {
                double y = yOf(below + column[part], top);
                graphics.setFill(colorByValue == null ? series.get(part).color() : colorByValue.apply(sum(column)));
                graphics.fillRect(left, y, width, yOf(below, top) - y);
                below += column[part];
            }
        }
    }

    private void drawHovered(GraphicsContext graphics, Samples samples, double x) {
        TimeAxis axis = samples.axis();
        int age = (int) ((canvas.getWidth() - x) / (canvas.getWidth() - LEFT) * axis.columns());
        if (age < 0 || age >= axis.columns()) {
            readout.show("");
            return;
        }
        double left = rightEdgeOf(age + 1, axis);
        graphics.setFill(Palette.faded(Palette.TEXT, 0.45));
        graphics.fillRect(left, TOP, Math.max(1, rightEdgeOf(age, axis) - left), bottom() - TOP);
        int index = samples.columns().size() - 1 - age;
        readout.show(describe(
                axis.label().apply(age),
                index < 0 ? new double[0] : samples.columns().get(index)));
    }

    private String describe(String time, double[] column) {
        if (column.length == 0) {
            return time + " · " + tr("not measured");
        }
        var lines = new ArrayList<String>();
        lines.add(time + " · " + AxisScale.format(sum(column)) + " " + unit);
        List<String> parts = IntStream.range(0, column.length)
                .filter(part -> series.size() > 1 && column[part] > 0)
                .mapToObj(part -> series.get(part).name() + " " + AxisScale.format(column[part]))
                .toList();
        for (int first = 0; first < parts.size(); first += PARTS_PER_LINE) {
            lines.add(String.join(" · ", parts.subList(first, Math.min(parts.size(), first + PARTS_PER_LINE))));
        }
        return String.join("\n", lines);
    }

    private static double sum(double[] column) {
        return Arrays.stream(column).sum();
    }

    private double bottom() {
        return canvas.getHeight() - BOTTOM;
    }

    private double yOf(double value, double top) {
        return onPixel(bottom() - value / top * (bottom() - TOP));
    }

    private double rightEdgeOf(int age, TimeAxis axis) {
        return onPixel(canvas.getWidth() - (canvas.getWidth() - LEFT) * age / axis.columns());
    }

    /** Columns meet on whole device pixels, or there would be seams between them. */
    private double onPixel(double coordinate) {
        double density = canvas.density();
        return Math.rint(coordinate * density) / density;
    }
}
