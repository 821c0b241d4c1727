package dev.ninegrid.fx.play;

import static dev.ninegrid.fx.language.UiText.tr;

import dev.ninegrid.client.GameClient;
import dev.ninegrid.client.SyncComparison;
import dev.ninegrid.fx.draw.MapOverlay;
import dev.ninegrid.fx.draw.RenderState;
import dev.ninegrid.fx.view.MapView;
import dev.ninegrid.fx.workbench.glossary.Glossary;
import dev.ninegrid.fx.workbench.glossary.TermTooltip;
import java.util.List;
import java.util.Optional;
import javafx.beans.value.ObservableBooleanValue;
import javafx.geometry.Insets;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.ColumnConstraints;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** Holds the map view. While the sync modes are compared, it holds one view for each, with statistics below them. */
final class SplitMapArea {
    private final GameClient client;
    private final MapView main;
    private final GridPane maps = twoColumns();
    private final GridPane captions = twoColumns();
    private final ComparisonCaption frames = new ComparisonCaption("compare-frames");
    private final ComparisonCaption state = new ComparisonCaption("compare-state");
    private @Nullable MapView secondView;

    SplitMapArea(GameClient client, MapView main, ObservableBooleanValue on) {
        this.client = client;
        this.main = main;
        GridPane.setVgrow(main, Priority.ALWAYS);
        maps.add(main, 0, 0, 2, 1);
        maps.setMinSize(0, 0);
        captions.addRow(
                0,
                TermTooltip.install(frames, Glossary.FRAME_SYNC, Glossary.POSITION_ERROR),
                TermTooltip.install(state, Glossary.STATE_SYNC, Glossary.POSITION_ERROR));
        captions.visibleProperty().bind(on);
        captions.managedProperty().bind(on);
        on.addListener((property, was, isOn) -> split(isOn));
        split(on.get());
        relabel();
    }

    void relabel() {
        frames.title.setText(tr("Frame sync"));
        state.title.setText(tr("State sync"));
        views().forEach(MapView::relabel);
    }

    private static GridPane twoColumns() {
        var half = new ColumnConstraints();
        half.setPercentWidth(50);
        var grid = new GridPane();
        grid.getStyleClass().add("split-view");
        grid.getColumnConstraints().addAll(half, half);
        return grid;
    }

    Node maps() {
        return maps;
    }

    /** Leaves a strip above the map views free. */
    void setTopInset(double inset) {
        if (inset != maps.getPadding().getTop()) {
            maps.setPadding(new Insets(inset, 0, 0, 0));
        }
    }

    Node captions() {
        return captions;
    }

    private void split(boolean on) {
        maps.getChildren().remove(secondView);
        secondView = on ? main.createSecondView() : null;
        GridPane.setColumnSpan(main, on ? 1 : 2);
        if (secondView != null) {
            maps.add(secondView, 1, 0);
        }
    }

    List<MapView> views() {
        return secondView == null ? List.of(main) : List.of(main, secondView);
    }

    /** The player's own unit is the same on both sides, so that the cameras agree. */
    void draw(RenderState moment, List<MapOverlay> overlays) {
        if (secondView == null) {
            main.draw(moment, overlays);
            return;
        }
        Optional<SyncComparison> comparison = client.comparison();
        draw(main, frames, comparison.map(SyncComparison::frames), moment, overlays);
        draw(secondView, state, comparison.map(SyncComparison::state), moment, overlays);
    }

    private static void draw(
            MapView view,
            ComparisonCaption caption,
            Optional<SyncComparison.ModeResult> side,
            RenderState moment,
            List<MapOverlay> overlays) {
        view.draw(
                new RenderState(
                        side.map(SyncComparison.ModeResult::view).orElse(moment.view()), moment.own(), moment.nanos()),
                overlays);
        caption.statistics.setText(side.map(SplitMapArea::statisticsOf).orElse(tr("Measuring…")));
    }

    private static String statisticsOf(SyncComparison.ModeResult side) {
        String error = side.errorTiles().isPresent()
                ? tr("%.2f tiles", side.errorTiles().getAsDouble())
                : tr("– (nobody else moves)");
        return tr(
                "%,.0f bytes/s · position error %s · %d ms behind",
                side.bytesPerSecond(), error, side.delay().toMillis());
    }

    private static final class ComparisonCaption extends VBox {
        final Label title = new Label();
        final Label statistics = new Label();

        ComparisonCaption(String id) {
            title.getStyleClass().add("heading");
            setId(id);
            statistics.setWrapText(true);
            statistics.setMinHeight(USE_PREF_SIZE);
            getStyleClass().add("compare-caption");
            getChildren().addAll(title, statistics);
        }
    }
}
