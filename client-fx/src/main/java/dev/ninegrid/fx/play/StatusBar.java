package dev.ninegrid.fx.play;

import static dev.ninegrid.fx.language.UiText.tr;

import dev.ninegrid.client.View;
import dev.ninegrid.fx.draw.RenderState;
import dev.ninegrid.fx.language.GameTranslator;
import dev.ninegrid.world.Position;
import javafx.geometry.Pos;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;

/** Says where the player is, and how much stamina they have. */
final class StatusBar extends VBox {
    private final Label map = new Label();
    private final Label caption = new Label();
    private final Label place = new Label();

    private final ProgressBar stamina = new ProgressBar(1);

    StatusBar() {
        setId("status");
        getStyleClass().add("status");
        map.getStyleClass().add("heading");
        place.getStyleClass().add("muted");

        caption.getStyleClass().add("muted");
        stamina.setId("stamina");
        stamina.setMaxWidth(Double.MAX_VALUE);
        HBox.setHgrow(stamina, Priority.ALWAYS);
        var bar = new HBox(8, caption, stamina);
        bar.setAlignment(Pos.CENTER_LEFT);
        getChildren().addAll(map, place, bar);
    }

    void update(RenderState state, GameTranslator translator) {
        caption.setText(tr("Stamina"));
        View view = state.view();
        Position at = state.own().unit().position();
        stamina.setProgress(state.own().stamina());
        map.setText(translator.name(view.map().name())
                + (view.map().instance() > 1 ? " #" + view.map().instance() : ""));
        place.setText(tr(
                "%d, %d · %d in view",
                Math.floorDiv(at.x(), Position.PER_TILE),
                Math.floorDiv(at.y(), Position.PER_TILE),
                view.units().size()));
    }
}
