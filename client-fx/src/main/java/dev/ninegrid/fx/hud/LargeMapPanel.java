package dev.ninegrid.fx.hud;

import static dev.ninegrid.fx.language.UiText.tr;

import dev.ninegrid.client.View;
import dev.ninegrid.fx.sprite.GameAssets;
import dev.ninegrid.fx.view.MapDot;
import dev.ninegrid.fx.view.MapOverview;
import dev.ninegrid.fx.widget.UiControls;
import java.util.stream.Stream;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.image.ImageView;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;

/** The whole map at the size of the window, with a legend. The player can keep walking while it is open. */
public final class LargeMapPanel extends BorderPane implements HudPanel {
    private final MapOverview overview;
    private final StackPane frame;
    private final Label title = new Label();
    private final Button close = UiControls.button("close-large-map", "", this::close);
    private final HBox legend = new HBox();

    public LargeMapPanel(MapOverview overview) {
        this.overview = overview;
        setId("large-map");
        setMinSize(0, 0);
        setVisible(false);
        overview.setId("large-map-image");
        title.getStyleClass().add("title");
        legend.getStyleClass().add("legend");
        frame = new StackPane(overview);
        frame.setMinSize(0, 0);
        frame.setPrefSize(0, 0);
        var header = new BorderPane(null, null, close, null, title);
        header.getStyleClass().add("header");
        setTop(header);
        setCenter(frame);
        setBottom(legend);
    }

    public void toggle() {
        setVisible(!isVisible());
        close.setText(tr("Close (Esc)"));
        legend.getChildren()
                .setAll(Stream.of(MapDot.values())
                        .map(LargeMapPanel::legendEntry)
                        .toList());
        var goalSymbol = new Region();
        goalSymbol.getStyleClass().add("goal-symbol");
        legend.getChildren().add(new Label(tr("Quest goal"), goalSymbol));
    }

    private static Label legendEntry(MapDot dot) {
        String meaning = switch (dot) {
            case SELF -> tr("You");
            case PARTY_MEMBER -> tr("Party member");
            case PLAYER -> tr("Other player");
            case BOSS -> tr("Boss");
            case PORTAL -> tr("Exit");
            case UNIT -> tr("Creature or object");
        };
        return new Label(meaning, new ImageView(dot.paint(dot.color(), 2)));
    }

    @Override
    public void update(GameAssets assets, View view) {
        if (isVisible()) {
            title.setText(MapTitles.titleOf(view, assets.translator()));
        }
    }

    @Override
    protected void layoutChildren() {
        super.layoutChildren();
        overview.fitInto(frame.getWidth(), frame.getHeight());
    }

    @Override
    public boolean close() {
        boolean wasOpen = isVisible();
        setVisible(false);
        return wasOpen;
    }
}
