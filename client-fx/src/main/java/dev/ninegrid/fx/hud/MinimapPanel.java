package dev.ninegrid.fx.hud;

import static dev.ninegrid.fx.language.UiText.tr;

import dev.ninegrid.fx.draw.RenderState;
import dev.ninegrid.fx.language.GameTranslator;
import dev.ninegrid.fx.view.MapOverview;
import dev.ninegrid.fx.widget.UiControls;
import dev.ninegrid.world.Position;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;

/** The minimap, with the map's title, the player's position and their stamina. */
public final class MinimapPanel extends VBox {
    private static final double SIDE = 178;
    private static final double LOW_HEIGHT = 104;

    private final MapOverview minimap;
    private final Label title = new Label();
    private final Button largeMap;
    private final Label place = new Label();
    private final Label caption = new Label();
    private final ProgressBar stamina = new ProgressBar(1);

    public MinimapPanel(MapOverview minimap, Runnable openLargeMap) {
        this.minimap = minimap;
        setId("status");
        UiControls.floatOverMap(this, "minimap-panel");
        title.getStyleClass().add("heading");
        title.setMaxWidth(Double.MAX_VALUE);
        HBox.setHgrow(title, Priority.ALWAYS);
        largeMap = UiControls.button("open-large-map", "", openLargeMap);
        largeMap.setMinWidth(USE_PREF_SIZE);
        for (Label label : new Label[] {caption, place}) {
            label.getStyleClass().addAll("muted", "small-print");
            label.setMinWidth(USE_PREF_SIZE);
        }
        stamina.setId("stamina");
        stamina.getStyleClass().add("meter");
        HBox.setHgrow(stamina, Priority.ALWAYS);
        getChildren().addAll(row(new HBox(title, largeMap)), minimap, row(new HBox(caption, stamina, place)));
    }

    private static HBox row(HBox row) {
        row.getStyleClass().add("row");
        row.setPrefWidth(SIDE);
        return row;
    }

    /** In a low window the minimap is smaller, which leaves room for the panels below it. */
    public void update(RenderState state, GameTranslator translator, String largeMapCaption, boolean low) {
        minimap.fitInto(SIDE, low ? LOW_HEIGHT : SIDE);
        title.setText(MapTitles.titleOf(state.view(), translator));
        largeMap.setText(largeMapCaption);
        caption.setText(tr("Stamina"));
        stamina.setProgress(state.own().stamina());
        Position at = state.own().unit().position();
        place.setText(Math.floorDiv(at.x(), Position.PER_TILE) + ", " + Math.floorDiv(at.y(), Position.PER_TILE));
    }
}
