package dev.ninegrid.fx.workbench.zone;

import static dev.ninegrid.fx.language.UiText.tr;

import dev.ninegrid.client.View;
import dev.ninegrid.fx.draw.LabelRenderer;
import dev.ninegrid.fx.draw.MarkerShapes;
import dev.ninegrid.fx.draw.Palette;
import dev.ninegrid.fx.draw.PixelCanvas;
import dev.ninegrid.fx.draw.ShapeRenderer;
import dev.ninegrid.fx.draw.Viewport;
import dev.ninegrid.fx.view.MapView;
import dev.ninegrid.fx.workbench.chart.HoverReadout;
import dev.ninegrid.fx.workbench.overlay.AoiCellGeometry;
import dev.ninegrid.fx.workbench.tool.ToolContext;
import dev.ninegrid.fx.workbench.widget.PluralText;
import dev.ninegrid.map.Projection;
import dev.ninegrid.protocol.PoseCodec;
import dev.ninegrid.protocol.WorldCodec;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.protocol.wire.Wire.ZoneReport.CellLoad;
import dev.ninegrid.world.Bounds;
import dev.ninegrid.world.Cell;
import dev.ninegrid.world.CellGrid;
import dev.ninegrid.world.Pose;
import dev.ninegrid.world.Position;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import javafx.geometry.VPos;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.text.Font;
import javafx.scene.text.FontWeight;
import org.jspecify.annotations.Nullable;

/**
 * A small map of the whole zone, with every unit and a heat map of the cells. A click or key selects a unit or place.
 */
final class ZoneHeatMap extends StackPane {
    private static final double DEFAULT_HEIGHT = 300;
    private static final double MIN_LABELLED_CELL = 30;
    private static final double PICK_RADIUS = 12;
    private static final double CURSOR_STEP = 3;
    private static final double CURSOR_FAST_STEP = 24;

    private final ToolContext context;
    private final MapView mapView;
    private final PixelCanvas canvas = new PixelCanvas();
    private final LabelRenderer labels = new LabelRenderer();
    /** The crosshair that the arrow keys move. */
    private final Region cursor = new Region();

    private final HoverReadout readout;

    private Function<Position, String> describePlace = place -> "";
    private List<Pose> poses = List.of();
    private @Nullable Viewport viewport;

    ZoneHeatMap(ToolContext context, MapView mapView) {
        this.context = context;
        this.mapView = mapView;
        setId("zone-map");
        setAccessibleText(tr("Whole zone"));
        setFocusTraversable(true);
        cursor.getStyleClass().add("cursor");
        cursor.setMouseTransparent(true);
        cursor.visibleProperty().bind(focusVisibleProperty());
        getChildren().addAll(canvas, cursor);
        readout = new HoverReadout(this, this::showHovered);
        canvas.setOnMouseClicked(click -> pick(click.getX(), click.getY()));
        setOnKeyPressed(this::press);
    }

    static int maxHeat(Wire.ZoneReport report, ToIntFunction<CellLoad> heat) {
        return report.getCellsList().stream().mapToInt(heat).max().orElse(0);
    }

    private void press(KeyEvent key) {
        double step = key.isShiftDown() ? CURSOR_FAST_STEP : CURSOR_STEP;
        switch (key.getCode()) {
            case LEFT -> moveCursor(-step, 0);
            case RIGHT -> moveCursor(step, 0);
            case UP -> moveCursor(0, -step);
            case DOWN -> moveCursor(0, step);
            case ENTER, SPACE ->
                pick(canvas.getWidth() / 2 + cursor.getTranslateX(), canvas.getHeight() / 2 + cursor.getTranslateY());
            default -> {
                return;
            }
        }
        key.consume();
    }

    private void moveCursor(double right, double down) {
        cursor.setTranslateX(within(cursor.getTranslateX() + right, canvas.getWidth() / 2));
        cursor.setTranslateY(within(cursor.getTranslateY() + down, canvas.getHeight() / 2));
    }

    private static double within(double offset, double reach) {
        return Math.max(-reach, Math.min(reach, offset));
    }

    private void pick(double x, double y) {
        Viewport shown = viewport;
        if (shown == null || context.consumeGroundClick(shown.worldAt(x * shown.density(), y * shown.density()))) {
            return;
        }
        ToDoubleFunction<Pose> distance = pose -> Math.hypot(
                shown.x(pose.position()) / shown.density() - x, shown.y(pose.position()) / shown.density() - y);
        poses.stream()
                .filter(pose -> distance.applyAsDouble(pose) < PICK_RADIUS)
                .min(Comparator.comparingDouble(distance))
                .ifPresent(pose -> context.pick(pose.unitId()));
    }

    void show(Wire.ZoneReport report, View view, ToIntFunction<CellLoad> heat) {
        mapView.map().ifPresent(map -> paint(report, map.projection(), view, heat));
        describePlace = place -> describe(report, view.map().grid().cellAt(place));
        showHovered();
    }

    private void showHovered() {
        Viewport shown = viewport;
        if (shown != null) {
            readout.pointer()
                    .map(pointer -> shown.worldAt(pointer.getX() * shown.density(), pointer.getY() * shown.density()))
                    .map(describePlace)
                    .ifPresent(readout::show);
        }
    }

    private static String describe(Wire.ZoneReport report, Cell cell) {
        return report.getCellsList().stream()
                .filter(load -> WorldCodec.decodeCell(load.getCell()).equals(cell))
                .findFirst()
                .map(load -> tr(
                        "Cell %s: %s\n%,d bytes/s · %,d commands/s",
                        cell, PluralText.units(load.getUnits()), load.getBytes(), load.getCommands()))
                .orElse("");
    }

    private void paint(Wire.ZoneReport report, Projection projection, View view, ToIntFunction<CellLoad> heat) {
        double fitWidth = canvas.getWidth() / projection.pixelWidth();
        // A panel that has been made taller gives the map more than its default height.
        double fit = Math.min(fitWidth, Math.max(DEFAULT_HEIGHT, canvas.getHeight()) / projection.pixelHeight());
        if (fit <= 0) {
            return;
        }
        canvas.setMinHeight(Math.min(DEFAULT_HEIGHT, Math.ceil(projection.pixelHeight() * fitWidth)));
        canvas.setPrefHeight(canvas.getMinHeight());
        Viewport small = Viewport.centredOn(
                projection,
                projection.pixelWidth() / 2.0,
                projection.pixelHeight() / 2.0,
                fit * canvas.density(),
                canvas.deviceWidth(),
                canvas.deviceHeight(),
                canvas.density());
        viewport = small;
        GraphicsContext graphics = canvas.clear();
        mapView.drawOverview(graphics, small);
        graphics.setFill(Palette.faded(Palette.NIGHT, 0.7));
        graphics.fillRect(0, 0, small.width(), small.height());
        var shapes = new ShapeRenderer(graphics, small, labels);
        CellGrid grid = view.map().grid();
        int maxHeat = maxHeat(report, heat);
        for (CellLoad load : report.getCellsList()) {
            double share = (double) heat.applyAsInt(load) / Math.max(1, maxHeat);
            shapes.fill(
                    grid.boundsOf(WorldCodec.decodeCell(load.getCell())),
                    Palette.faded(Palette.VIOLET, share == 0 ? 0 : 0.1 + 0.65 * share));
        }
        AoiCellGeometry.drawBorders(shapes, view, Palette.faded(Palette.TEXT, 0.3));
        shapes.outline(AoiCellGeometry.aoiBounds(view), Palette.SKY, 2);
        paintUnits(shapes, report);
        if (Viewport.tileSide(projection) * fit * grid.cellSize() / Position.PER_TILE >= MIN_LABELLED_CELL) {
            paintCellValues(shapes, report, grid, heat);
        }
    }

    private void paintUnits(ShapeRenderer shapes, Wire.ZoneReport report) {
        poses = PoseCodec.decode(report.getUnits());
        Set<Integer> players = report.getClientsList().stream()
                .map(Wire.ZoneReport.Client::getUnit)
                .collect(Collectors.toSet());
        for (Pose pose : poses) {
            shapes.dot(
                    pose.position(),
                    players.contains(pose.unitId()) ? 2 : 1,
                    players.contains(pose.unitId()) ? Palette.GOLD : Palette.TEXT);
            if (pose.unitId() == context.unitId()) {
                MarkerShapes.ring(shapes, pose.position(), 8, Palette.TEXT, 2);
            }
        }
    }

    private void paintCellValues(
            ShapeRenderer shapes, Wire.ZoneReport report, CellGrid grid, ToIntFunction<CellLoad> heat) {
        GraphicsContext graphics = shapes.graphics();
        double density = shapes.viewport().density();
        graphics.setFont(Font.font(null, FontWeight.BOLD, 11 * density));
        graphics.setTextBaseline(VPos.TOP);
        graphics.setFill(Palette.TEXT);
        graphics.setStroke(Palette.NIGHT);
        graphics.setLineWidth(3 * density);
        for (CellLoad load : report.getCellsList()) {
            Bounds cell = grid.boundsOf(WorldCodec.decodeCell(load.getCell()));
            var corner = new Position(cell.minX(), cell.minY());
            String figure = Integer.toString(heat.applyAsInt(load));
            graphics.strokeText(
                    figure,
                    shapes.viewport().x(corner) + 4 * density,
                    shapes.viewport().y(corner) + 2 * density);
            graphics.fillText(
                    figure,
                    shapes.viewport().x(corner) + 4 * density,
                    shapes.viewport().y(corner) + 2 * density);
        }
    }
}
