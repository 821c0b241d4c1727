package dev.ninegrid.fx.workbench;

import dev.ninegrid.client.View;
import dev.ninegrid.fx.draw.Lens;
import dev.ninegrid.fx.draw.Palette;
import dev.ninegrid.fx.draw.Pen;
import dev.ninegrid.fx.draw.PixelCanvas;
import dev.ninegrid.fx.draw.Tags;
import dev.ninegrid.fx.view.MapView;
import dev.ninegrid.fx.view.Moment;
import dev.ninegrid.map.Projection;
import dev.ninegrid.protocol.PlayerText;
import dev.ninegrid.protocol.PoseCodec;
import dev.ninegrid.protocol.WorldCodec;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.why.Words;
import dev.ninegrid.world.Bounds;
import dev.ninegrid.world.Grid;
import dev.ninegrid.world.Pose;
import dev.ninegrid.world.Position;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.geometry.VPos;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import javafx.scene.paint.Color;
import javafx.scene.text.Font;
import javafx.scene.text.FontWeight;
import org.jspecify.annotations.Nullable;

/** The whole zone in small: every unit, and the cells as a heat map. */
final class ZonePanel extends Panel {
    private static final double MAX_HEIGHT = 300;
    private static final double LEAST_LABELLED_CELL = 30;
    private static final double PICK_RADIUS = 12;

    private enum Heat {
        POPULATION,
        BYTES,
        COMMANDS
    }

    private record Viewer(int unit, String name) {
        @Override
        public String toString() {
            return name;
        }
    }

    private static final Viewer MYSELF = new Viewer(0, "myself");

    private final Subject subject;
    private final MapView mapView;
    private final PixelCanvas canvas = new PixelCanvas();
    private final Tags tags = new Tags();
    private final Map<Heat, ToggleButton> buttons = new EnumMap<>(Heat.class);
    private final ComboBox<Viewer> viewers = new ComboBox<>();
    private final Label scale = Widgets.note("muted", "");
    private final VBox body = new VBox(6);
    private Heat heat = Heat.POPULATION;
    private List<Pose> poses = List.of();
    private @Nullable Lens lens;
    private boolean filling;

    ZonePanel(Subject subject, MapView mapView) {
        super("zone", Tool.ZONE);
        this.subject = subject;
        this.mapView = mapView;
        canvas.setId("zone-map");
        canvas.setOnMouseClicked(click -> pick(click.getX(), click.getY()));
        viewers.setId("viewers");
        viewers.setMaxWidth(Double.MAX_VALUE);
        viewers.setPromptText("whoever is followed");
        HBox.setHgrow(viewers, Priority.ALWAYS);
        viewers.valueProperty().addListener((property, was, now) -> {
            if (!filling && now != null) {
                subject.viewAs.set(now.unit());
            }
        });
        Label refusal = Widgets.note("problem", "");
        refusal.textProperty().bind(subject.refusal);
        body.getChildren()
                .addAll(
                        Widgets.row(
                                heat(Heat.POPULATION, "Population"),
                                heat(Heat.BYTES, "Bytes/s"),
                                heat(Heat.COMMANDS, "Commands/s")),
                        canvas,
                        scale,
                        Widgets.row(Widgets.caption("View as"), viewers));
        getChildren().addAll(refusal, body);
    }

    private ToggleButton heat(Heat kind, String text) {
        ToggleButton button = Widgets.toggle("heat-" + kind.name().toLowerCase(Locale.ROOT), text, () -> heat = kind);
        buttons.put(kind, button);
        return button;
    }

    private void pick(double x, double y) {
        Lens shown = lens;
        if (shown == null || subject.takeGround(shown.worldAt(x * shown.density(), y * shown.density()))) {
            return;
        }
        ToDoubleFunction<Pose> distance = pose -> Math.hypot(
                shown.x(pose.position()) / shown.density() - x, shown.y(pose.position()) / shown.density() - y);
        poses.stream()
                .filter(pose -> distance.applyAsDouble(pose) < PICK_RADIUS)
                .min(Comparator.comparingDouble(distance))
                .ifPresent(pose -> subject.picked.set(pose.unitId()));
    }

    @Override
    void refresh(Moment moment) {
        Optional<Wire.ZoneReport> report = subject.report().filter(Wire.ZoneReport::hasUnits);
        Widgets.show(body, report.isPresent());
        buttons.forEach((kind, button) -> button.setSelected(kind == heat));
        aside.setText(report.map(known -> Words.count(
                                known.getCellsList().stream()
                                        .mapToLong(Wire.ZoneReport.CellLoad::getUnits)
                                        .sum(),
                                "unit")
                        + ", " + Words.count(known.getClientsCount(), "player"))
                .orElse(""));
        report.ifPresent(known -> {
            fillViewers(known);
            mapView.map().ifPresent(map -> paint(known, map.projection(), moment.view()));
        });
    }

    private void fillViewers(Wire.ZoneReport report) {
        if (viewers.isShowing()) {
            return;
        }
        List<Viewer> all = Stream.concat(
                        subject.replay().isPresent() ? Stream.empty() : Stream.of(MYSELF),
                        report.getClientsList().stream()
                                .map(client -> new Viewer(client.getUnit(), PlayerText.clean(client.getName())))
                                .sorted(Comparator.comparing(Viewer::name, String.CASE_INSENSITIVE_ORDER)))
                .toList();
        filling = true;
        if (!all.equals(viewers.getItems())) {
            viewers.getItems().setAll(all);
        }
        viewers.setValue(all.stream()
                .filter(viewer -> viewer.unit() == subject.viewAs.get())
                .findFirst()
                .orElse(null));
        filling = false;
    }

    private void paint(Wire.ZoneReport report, Projection projection, View view) {
        double fit = Math.min(canvas.getWidth() / projection.pixelWidth(), MAX_HEIGHT / projection.pixelHeight());
        if (fit <= 0) {
            return;
        }
        canvas.setMinHeight(Math.ceil(projection.pixelHeight() * fit));
        canvas.setPrefHeight(canvas.getMinHeight());
        Lens small = Lens.centredOn(
                projection,
                projection.pixelWidth() / 2.0,
                projection.pixelHeight() / 2.0,
                fit * canvas.density(),
                canvas.dotsWide(),
                canvas.dotsHigh(),
                canvas.density());
        lens = small;
        GraphicsContext graphics = canvas.clear();
        mapView.drawOverview(graphics, small);
        graphics.setFill(Palette.faded(Palette.NIGHT, 0.6));
        graphics.fillRect(0, 0, small.width(), small.height());
        var pen = new Pen(graphics, small, tags);
        Grid grid = view.map().grid();
        int hottest =
                report.getCellsList().stream().mapToInt(this::heatOf).max().orElse(0);
        for (Wire.ZoneReport.CellLoad load : report.getCellsList()) {
            double share = (double) heatOf(load) / Math.max(1, hottest);
            pen.fill(
                    grid.boundsOf(WorldCodec.decodeCell(load.getCell())),
                    Palette.faded(Palette.GOLD.interpolate(Color.RED, share), share == 0 ? 0 : 0.15 + 0.45 * share));
        }
        AoiOverlay.drawBorders(pen, view, Palette.faded(Palette.TEXT, 0.3));
        pen.outline(AoiOverlay.nineCells(view), Palette.SKY, 2);
        paintUnits(pen, report);
        if (Lens.tileSide(projection) * fit * grid.cellSize() / Position.PER_TILE >= LEAST_LABELLED_CELL) {
            paintFigures(pen, report, grid);
        }
        scale.setText(String.format(
                Locale.ROOT, "The hottest cell has %,d. Players are gold; click a dot to pick it.", hottest));
    }

    private void paintUnits(Pen pen, Wire.ZoneReport report) {
        poses = PoseCodec.decode(report.getUnits());
        Set<Integer> players = report.getClientsList().stream()
                .map(Wire.ZoneReport.Client::getUnit)
                .collect(Collectors.toSet());
        for (Pose pose : poses) {
            pen.dot(
                    pose.position(),
                    players.contains(pose.unitId()) ? 2 : 1,
                    players.contains(pose.unitId()) ? Palette.GOLD : Palette.TEXT);
            if (pose.unitId() == subject.unitId()) {
                pen.ring(pose.position(), 7, Palette.GREEN, 2);
            }
        }
    }

    private void paintFigures(Pen pen, Wire.ZoneReport report, Grid grid) {
        GraphicsContext graphics = pen.graphics();
        double density = pen.lens().density();
        graphics.setFont(Font.font(null, FontWeight.BOLD, 11 * density));
        graphics.setTextBaseline(VPos.TOP);
        graphics.setFill(Palette.TEXT);
        graphics.setStroke(Palette.NIGHT);
        graphics.setLineWidth(3 * density);
        for (Wire.ZoneReport.CellLoad load : report.getCellsList()) {
            Bounds cell = grid.boundsOf(WorldCodec.decodeCell(load.getCell()));
            var corner = new Position(cell.minX(), cell.minY());
            String figure = Integer.toString(heatOf(load));
            graphics.strokeText(
                    figure, pen.lens().x(corner) + 4 * density, pen.lens().y(corner) + 2 * density);
            graphics.fillText(
                    figure, pen.lens().x(corner) + 4 * density, pen.lens().y(corner) + 2 * density);
        }
    }

    private int heatOf(Wire.ZoneReport.CellLoad load) {
        return switch (heat) {
            case POPULATION -> load.getUnits();
            case BYTES -> load.getBytes();
            case COMMANDS -> load.getCommands();
        };
    }
}
