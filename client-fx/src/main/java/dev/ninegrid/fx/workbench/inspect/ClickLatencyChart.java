package dev.ninegrid.fx.workbench.inspect;

import static dev.ninegrid.fx.language.UiText.tr;

import dev.ninegrid.diagnostics.ClickLatency;
import dev.ninegrid.diagnostics.DebugText;
import dev.ninegrid.fx.draw.Palette;
import dev.ninegrid.fx.workbench.chart.AxisScale;
import dev.ninegrid.fx.workbench.chart.HoverReadout;
import dev.ninegrid.fx.workbench.widget.WorkbenchControls;
import java.util.ArrayList;
import java.util.List;
import javafx.beans.binding.Bindings;
import javafx.geometry.Bounds;
import javafx.geometry.HPos;
import javafx.geometry.VPos;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Priority;
import javafx.scene.paint.Color;
import javafx.scene.shape.Rectangle;
import javafx.scene.text.Text;

/** Shows the latency of each stage of a click as a waterfall: each bar begins where the previous one ends. */
final class ClickLatencyChart extends GridPane {
    private static final double BAR_HEIGHT = 11;
    private static final int MAX_TICKS = 4;

    private final HoverReadout readout = new HoverReadout(this, this::showHovered);
    private final List<Node> parts = new ArrayList<>();
    private List<ClickLatency.LatencyStage> shown = List.of();

    ClickLatencyChart() {
        setId("waterfall");
        getStyleClass().add("figures");
    }

    void show(ClickLatency click) {
        if (click.stages().equals(shown)) {
            return;
        }
        shown = click.stages();
        getChildren().removeAll(parts);
        parts.clear();
        double total = Math.max(1, click.total());
        long longest = shown.stream()
                .mapToLong(ClickLatency.LatencyStage::micros)
                .max()
                .orElse(0);
        long start = 0;
        int row = 0;
        for (ClickLatency.LatencyStage stage : shown) {
            addLine(
                    row++,
                    tr(stage.name()),
                    stage.micros(),
                    bar(
                            start / total,
                            stage.micros() / total,
                            stage.micros() == longest ? Palette.ORANGE : Palette.SKY));
            start += stage.micros();
        }
        if (!shown.isEmpty()) {
            addLine(row, tr("Total"), click.total(), bar(0, 1, Palette.MUTED));
            parts.add(axis(total / 1e3));
            add(parts.get(parts.size() - 1), 1, row + 1);
        }
    }

    private void showHovered() {
        long total = shown.stream().mapToLong(ClickLatency.LatencyStage::micros).sum();
        long start = 0;
        for (int row = 0; row < shown.size(); row++) {
            ClickLatency.LatencyStage stage = shown.get(row);
            Bounds cell = getCellBounds(1, row);
            if (readout.pointer()
                    .filter(at -> at.getY() >= cell.getMinY() && at.getY() <= cell.getMaxY())
                    .isPresent()) {
                readout.show(tr(
                        "%s: %.0f%% of the total\nfrom %s to %s",
                        tr(stage.name()),
                        100.0 * stage.micros() / Math.max(1, total),
                        DebugText.millis(start),
                        DebugText.millis(start + stage.micros())));
            }
            start += stage.micros();
        }
    }

    /** The time since the click, under the bars. */
    private static Node axis(double totalMillis) {
        var axis = new Pane();
        axis.getStyleClass().add("time-axis");
        double step = AxisScale.step(totalMillis / MAX_TICKS);
        for (int tick = 0; tick * step <= totalMillis; tick++) {
            var mark = new Rectangle(1, 4, Palette.MUTED);
            var label = new Text(AxisScale.format(tick * step) + ((tick + 1) * step > totalMillis ? " ms" : ""));
            label.setTextOrigin(VPos.TOP);
            label.setY(4);
            label.xProperty().bind(mark.xProperty().subtract(3));
            mark.xProperty().bind(axis.widthProperty().multiply(tick * step / totalMillis));
            mark.setManaged(false);
            label.setManaged(false);
            axis.getChildren().addAll(mark, label);
        }
        return axis;
    }

    private void addLine(int row, String name, long micros, Node bar) {
        var time = new Label(DebugText.millis(micros));
        setHalignment(time, HPos.RIGHT);
        setHgrow(bar, Priority.ALWAYS);
        Node[] line = {WorkbenchControls.caption(name), bar, time};
        parts.addAll(List.of(line));
        for (int column = 0; column < line.length; column++) {
            add(line[column], column, row);
        }
    }

    private static Node bar(double start, double share, Color color) {
        var bar = new Rectangle(0, BAR_HEIGHT, color);
        var track = new Pane(bar);
        bar.setManaged(false);
        track.setMaxHeight(BAR_HEIGHT);
        track.setPrefHeight(BAR_HEIGHT);
        bar.xProperty().bind(track.widthProperty().multiply(start));
        bar.widthProperty().bind(Bindings.max(1.5, track.widthProperty().multiply(share)));
        return track;
    }
}
