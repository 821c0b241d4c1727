package dev.ninegrid.fx.hud;

import dev.ninegrid.client.View;
import dev.ninegrid.fx.sprite.GameAssets;
import java.util.function.BooleanSupplier;
import javafx.animation.FadeTransition;
import javafx.scene.control.Label;
import javafx.util.Duration;

/** Shows a map's title for a moment when the player arrives on it. */
public final class MapTitleBanner extends Label implements HudPanel {
    private final BooleanSupplier mapIsDrawn;
    private final FadeTransition fade = new FadeTransition(Duration.seconds(0.8), this);
    private String announced = "";

    public MapTitleBanner(BooleanSupplier mapIsDrawn) {
        this.mapIsDrawn = mapIsDrawn;
        setId("map-title");
        setWrapText(true);
        setMouseTransparent(true);
        setCache(true);
        setVisible(false);
        fade.setDelay(Duration.seconds(2.5));
        fade.setFromValue(1);
        fade.setToValue(0);
        fade.setOnFinished(over -> setVisible(false));
    }

    @Override
    public void update(GameAssets assets, View view) {
        if (!view.map().name().equals(announced) && mapIsDrawn.getAsBoolean()) {
            announced = view.map().name();
            fade.stop();
            setOpacity(1);
            setVisible(true);
            fade.playFromStart();
        }
        if (isVisible()) {
            setText(assets.translator().name(view.map().title()));
        }
    }
}
