package dev.ninegrid.fx.workbench.replay;

import static dev.ninegrid.fx.language.UiText.later;
import static dev.ninegrid.fx.language.UiText.tr;

import dev.ninegrid.diagnostics.DebugText;
import dev.ninegrid.diagnostics.RecordingRange;
import dev.ninegrid.fx.draw.Palette;
import dev.ninegrid.fx.draw.PixelCanvas;
import dev.ninegrid.fx.workbench.chart.AxisScale;
import dev.ninegrid.fx.workbench.chart.HoverReadout;
import dev.ninegrid.fx.workbench.widget.LegendEntries;
import dev.ninegrid.journal.Recording;
import dev.ninegrid.protocol.wire.Tape.Head;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.IntStream;
import javafx.geometry.Point2D;
import javafx.geometry.VPos;
import javafx.scene.Node;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.control.Label;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.paint.Color;
import javafx.scene.shape.Polygon;
import javafx.scene.text.Font;
import javafx.scene.text.TextAlignment;

/** The seek bar of a replay. It shows a ruler, the playback position, the range to export, and a mark for each fault. */
final class TimelineTrack extends StackPane {
    private static final double BAR_HEIGHT = 24;
    private static final double RULER_HEIGHT = 16;
    private static final double MIN_TICK_SPACING = 64;
    private static final int MINOR_TICKS = 5;
    private static final double MARK_RADIUS = 5;

    /** How a kind of mark is drawn: its colour, and its corners relative to its centre. */
    private record MarkStyle(Color color, List<Point2D> corners) {
        static MarkStyle of(Head.Mark.Kind kind) {
            return switch (kind) {
                case CORRECTION -> of(Palette.VIOLET, -1, 0, 0, -1.2, 1, 0, 0, 1.2);
                case STALL -> of(Palette.ORANGE, -0.3, -1.4, 0.3, -1.4, 0.3, 1.4, -0.3, 1.4);
                case DESYNC, UNRECOGNIZED -> of(Palette.RED, -1.2, -1.2, 1.2, -1.2, 0, 1.2);
            };
        }

        private static MarkStyle of(Color color, double... xys) {
            return new MarkStyle(
                    color,
                    IntStream.range(0, xys.length / 2)
                            .mapToObj(i -> new Point2D(xys[2 * i], xys[2 * i + 1]).multiply(MARK_RADIUS))
                            .toList());
        }
    }

    private final Recording recording;
    private final PixelCanvas canvas = new PixelCanvas();
    private final HoverReadout readout;
    private OptionalLong dragged = OptionalLong.empty();

    TimelineTrack(Recording recording) {
        this.recording = recording;
        setId("track");
        setFocusTraversable(true);
        canvas.setMinHeight(BAR_HEIGHT + RULER_HEIGHT);
        canvas.setOnMousePressed(this::drag);
        canvas.setOnMouseDragged(this::drag);
        getChildren().add(canvas);
        readout = new HoverReadout(this, this::showHovered);
    }

    /** A legend with the count of each kind of mark. */
    Node legend() {
        var legend = new HBox(
                swatch(Head.Mark.Kind.CORRECTION, later("Corrections: %,d")),
                swatch(Head.Mark.Kind.STALL, later("Stalls: %,d")),
                swatch(Head.Mark.Kind.DESYNC, later("Desyncs: %,d")));
        legend.getStyleClass().add("swatches");
        return legend;
    }

    private Label swatch(Head.Mark.Kind kind, String meaning) {
        MarkStyle style = MarkStyle.of(kind);
        var shape = new Polygon();
        shape.setFill(style.color());
        style.corners().forEach(corner -> shape.getPoints().addAll(corner.getX(), corner.getY()));
        return LegendEntries.of(
                tr(
                        meaning,
                        recording.marks().stream()
                                .filter(mark -> mark.getKind() == kind)
                                .count()),
                shape);
    }

    private void drag(MouseEvent mouse) {
        dragged = OptionalLong.of(timeAt(mouse.getX()));
    }

    private long timeAt(double canvasX) {
        double share = (canvasX - MARK_RADIUS) / (canvas.getWidth() - 2 * MARK_RADIUS);
        return recording.start() + Math.round(Math.max(0, Math.min(1, share)) * length());
    }

    /** Names the mark under the pointer, or else the time. */
    private void showHovered() {
        readout.pointer().map(canvas::parentToLocal).ifPresent(pointer -> {
            long time = timeAt(pointer.getX());
            double reach = MARK_RADIUS * length() / canvas.getWidth();
            readout.show(recording.marks().stream()
                    .filter(mark -> Math.abs(mark.getAt() - time) <= reach)
                    .min(Comparator.comparingLong(mark -> Math.abs(mark.getAt() - time)))
                    .map(mark -> DebugText.clock(mark.getAt() - recording.start()) + " · " + nameOf(mark.getKind()))
                    .orElse(DebugText.clock(time - recording.start())));
        });
    }

    private static String nameOf(Head.Mark.Kind kind) {
        return switch (kind) {
            case CORRECTION -> tr("a correction");
            case STALL -> tr("a stall");
            case DESYNC, UNRECOGNIZED -> tr("a desync");
        };
    }

    /** The time that the mouse has dragged to since the last call, if it has. */
    OptionalLong takeDrag() {
        OptionalLong time = dragged;
        dragged = OptionalLong.empty();
        return time;
    }

    void paint(long now, RecordingRange range) {
        GraphicsContext graphics = canvas.clear();
        double dot = canvas.density();
        double height = BAR_HEIGHT * dot;
        graphics.setFill(Palette.SLATE);
        graphics.fillRect(0, height / 4, canvas.deviceWidth(), height / 2);
        graphics.setFill(Palette.faded(Palette.SKY, 0.25));
        graphics.fillRect(0, height / 4, xOf(now), height / 2);
        if (!range.equals(RecordingRange.allOf(recording))) {
            graphics.setStroke(Palette.GREEN);
            graphics.setLineWidth(2 * dot);
            graphics.strokeRect(xOf(range.from()), dot, xOf(range.to()) - xOf(range.from()), height - 2 * dot);
        }
        paintRuler(graphics);
        paintMarks(graphics);
        graphics.setFill(Palette.GOLD);
        graphics.fillRect(xOf(now) - dot, 0, 2 * dot, height);
    }

    private void paintRuler(GraphicsContext graphics) {
        double dot = canvas.density();
        long step = AxisScale.clockStep(length() * MIN_TICK_SPACING / Math.max(MIN_TICK_SPACING, canvas.getWidth()));
        double top = 0.75 * BAR_HEIGHT * dot;
        graphics.setFont(Font.font(10 * dot));
        graphics.setTextBaseline(VPos.TOP);
        graphics.setFill(Palette.MUTED);
        for (long tick = 0; tick <= length() / (step / MINOR_TICKS); tick++) {
            long time = tick * (step / MINOR_TICKS);
            double x = xOf(recording.start() + time);
            boolean labelled = tick % MINOR_TICKS == 0;
            graphics.fillRect(x, top, Math.ceil(dot), (labelled ? 8 : 3) * dot);
            if (labelled) {
                boolean atEnd = x > canvas.deviceWidth() - MIN_TICK_SPACING / 3 * dot;
                graphics.setTextAlign(
                        tick == 0 ? TextAlignment.LEFT : atEnd ? TextAlignment.RIGHT : TextAlignment.CENTER);
                // The ticks fall on whole seconds.
                graphics.fillText(DebugText.clock(time).replace(".0", ""), x, top + 9 * dot);
            }
        }
    }

    /** A long recording can have more marks than the track has pixels, so the most serious kinds are drawn last. */
    private void paintMarks(GraphicsContext graphics) {
        var places = new EnumMap<Head.Mark.Kind, Set<Double>>(Head.Mark.Kind.class);
        recording
                .marks()
                .forEach(mark -> places.computeIfAbsent(mark.getKind(), kind -> new HashSet<>())
                        .add(xOf(mark.getAt())));
        double dot = canvas.density();
        places.forEach((kind, xs) -> {
            MarkStyle style = MarkStyle.of(kind);
            double[] ys = style.corners().stream()
                    .mapToDouble(corner -> (BAR_HEIGHT / 2 + corner.getY()) * dot)
                    .toArray();
            graphics.setFill(style.color());
            for (double x : xs) {
                graphics.fillPolygon(
                        style.corners().stream()
                                .mapToDouble(corner -> x + corner.getX() * dot)
                                .toArray(),
                        ys,
                        ys.length);
            }
        });
    }

    private double xOf(long time) {
        double margin = MARK_RADIUS * canvas.density();
        return Math.rint(margin + (canvas.deviceWidth() - 2 * margin) * (time - recording.start()) / length());
    }

    private long length() {
        return Math.max(1, recording.end() - recording.start());
    }
}
