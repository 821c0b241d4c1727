package dev.ninegrid.fx.draw;

import javafx.scene.layout.Region;

/** The panels that float over the map. */
public final class Panes {
    private Panes() {}

    /** The map under a panel is drawn anew in each frame, so the panel is kept as a picture until it changes. */
    public static void floatOverMap(Region panel, String styleClass) {
        panel.getStyleClass().addAll("panel", styleClass);
        panel.setCache(true);
    }
}
