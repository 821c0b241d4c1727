package dev.ninegrid.fx.play;

import dev.ninegrid.client.ClientEvent;
import dev.ninegrid.client.View;
import dev.ninegrid.fx.hud.HudPanel;
import dev.ninegrid.fx.sprite.GameAssets;
import dev.ninegrid.fx.widget.UiControls;
import dev.ninegrid.fx.widget.UiScale;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javafx.scene.layout.Region;
import javafx.scene.transform.Scale;

/** Holds the panels over the map, scales them, and passes frames, events and Esc on to them. */
final class PanelLayer extends Region {
    private final PanelLayout layout = new PanelLayout();
    private final Scale scale = new Scale();
    private final Map<PanelRegion, List<HudPanel>> byRegion = new EnumMap<>(PanelRegion.class);
    private final Runnable focusMap;
    private List<HudPanel> panels = List.of();
    private double wantedScale = 1;

    PanelLayer(Runnable focusMap) {
        this.focusMap = focusMap;
        setPickOnBounds(false);
        setMinSize(0, 0);
        setPrefSize(0, 0);
        layout.getTransforms().add(scale);
        getChildren().add(layout);
    }

    /** A panel that is a {@link HudPanel} is also kept up to date. */
    void add(PanelRegion region, Region panel) {
        layout.add(region, panel);
        panel.visibleProperty().addListener((property, was, shown) -> {
            if (!shown && UiControls.containsFocusOwner(panel)) {
                focusMap.run();
            }
        });
        if (panel instanceof HudPanel updated) {
            byRegion.computeIfAbsent(region, unused -> new ArrayList<>()).add(updated);
            panels = byRegion.values().stream().flatMap(List::stream).toList();
        }
    }

    void update(GameAssets assets, View view) {
        panels.forEach(panel -> panel.update(assets, view));
    }

    void onEvent(ClientEvent event) {
        panels.forEach(panel -> panel.onEvent(event));
    }

    /** Closes the first panel that is open, and returns whether there was one. */
    boolean closeOne() {
        return panels.stream().anyMatch(HudPanel::close);
    }

    /** The panels are enlarged only as far as the window has room for all of them. */
    void setUiScale(double factor) {
        if (factor != wantedScale) {
            wantedScale = factor;
            requestLayout();
        }
    }

    /** Hides these regions, and shows all others. */
    void hide(Set<PanelRegion> regions) {
        layout.hide(regions);
    }

    boolean shows(PanelRegion region) {
        return layout.shows(region);
    }

    /** The lower edge of a panel, in this layer's coordinates. */
    double bottomOf(Region panel) {
        return Math.ceil(sceneToLocal(panel.localToScene(0, panel.getHeight())).getY());
    }

    boolean isLow() {
        return layout.isLow();
    }

    @Override
    protected void layoutChildren() {
        double factor = UiScale.fit(wantedScale, getWidth(), getHeight());
        scale.setX(factor);
        scale.setY(factor);
        layout.resize(Math.floor(getWidth() / factor), Math.floor(getHeight() / factor));
    }
}
