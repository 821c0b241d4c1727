package dev.ninegrid.fx.play;

import static dev.ninegrid.fx.language.Phrases.tr;

import dev.ninegrid.client.Comparison;
import dev.ninegrid.client.GameClient;
import dev.ninegrid.fx.view.Decoration;
import dev.ninegrid.fx.view.MapView;
import dev.ninegrid.fx.view.Moment;
import java.util.List;
import java.util.Optional;
import javafx.beans.value.ObservableBooleanValue;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.ColumnConstraints;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** The map area: one view, or while both modes are compared, one for each with its figures under it. */
final class MapArea {
    private final GameClient client;
    private final MapView main;
    private final GridPane maps = halves();
    private final GridPane captions = halves();
    private final Caption frames = new Caption("compare-frames", tr("Frame sync"));
    private final Caption state = new Caption("compare-state", tr("State sync"));
    private @Nullable MapView twin;

    MapArea(GameClient client, MapView main, ObservableBooleanValue on) {
        this.client = client;
        this.main = main;
        GridPane.setVgrow(main, Priority.ALWAYS);
        maps.add(main, 0, 0, 2, 1);
        maps.setMinSize(0, 0);
        captions.addRow(0, frames, state);
        captions.visibleProperty().bind(on);
        captions.managedProperty().bind(on);
        on.addListener((property, was, isOn) -> split(isOn));
        split(on.get());
    }

    private static GridPane halves() {
        var half = new ColumnConstraints();
        half.setPercentWidth(50);
        var grid = new GridPane();
        grid.getStyleClass().add("halves");
        grid.getColumnConstraints().addAll(half, half);
        return grid;
    }

    Node maps() {
        return maps;
    }

    Node captions() {
        return captions;
    }

    private void split(boolean on) {
        maps.getChildren().remove(twin);
        twin = on ? main.twin() : null;
        GridPane.setColumnSpan(main, on ? 1 : 2);
        if (twin != null) {
            maps.add(twin, 1, 0);
        }
    }

    List<MapView> views() {
        return twin == null ? List.of(main) : List.of(main, twin);
    }

    /** The player's own unit is the same on both sides, so that the cameras agree. */
    void draw(Moment moment, List<Decoration> decorations) {
        if (twin == null) {
            main.draw(moment, decorations);
            return;
        }
        Optional<Comparison> comparison = client.comparison();
        draw(main, frames, comparison.map(Comparison::frames), moment, decorations);
        draw(twin, state, comparison.map(Comparison::state), moment, decorations);
    }

    private static void draw(
            MapView view,
            Caption caption,
            Optional<Comparison.Side> side,
            Moment moment,
            List<Decoration> decorations) {
        view.draw(
                new Moment(side.map(Comparison.Side::view).orElse(moment.view()), moment.own(), moment.nanos()),
                decorations);
        caption.figures.setText(side.map(MapArea::figuresOf).orElse(tr("Measuring…")));
    }

    private static String figuresOf(Comparison.Side side) {
        String error = side.errorTiles().isPresent()
                ? tr("%.2f tiles", side.errorTiles().getAsDouble())
                : tr("– (nobody else moves)");
        return tr(
                "%,.0f bytes/s · position error %s · %d ms behind",
                side.bytesPerSecond(), error, side.delay().toMillis());
    }

    private static final class Caption extends VBox {
        final Label figures = new Label();

        Caption(String id, String mode) {
            var title = new Label(mode);
            title.getStyleClass().add("heading");
            setId(id);
            getStyleClass().add("compare-caption");
            getChildren().addAll(title, figures);
        }
    }
}
