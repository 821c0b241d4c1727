package dev.ninegrid.fx.workbench.inspect;

import static dev.ninegrid.fx.language.UiText.tr;

import dev.ninegrid.diagnostics.ClickLatency;
import dev.ninegrid.diagnostics.DebugText;
import dev.ninegrid.fx.draw.Palette;
import dev.ninegrid.fx.workbench.widget.WorkbenchControls;
import java.util.List;
import javafx.beans.binding.Bindings;
import javafx.geometry.HPos;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Priority;
import javafx.scene.paint.Color;
import javafx.scene.shape.Rectangle;

/** Shows the latency of each stage of a click as a waterfall: each bar begins where the previous one ends. */
final class ClickLatencyChart extends GridPane {
    private static final double BAR_HEIGHT = 9;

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
        getChildren().clear();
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
        }
    }

    private void addLine(int row, String name, long micros, Node bar) {
        var time = new Label(DebugText.millis(micros));
        setHalignment(time, HPos.RIGHT);
        setHgrow(bar, Priority.ALWAYS);
        addRow(row, WorkbenchControls.caption(name), bar, time);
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
