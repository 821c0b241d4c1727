package dev.ninegrid.fx.play;

import java.util.stream.Stream;
import javafx.geometry.Insets;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;

/** Arranges the panels around the map's edge. Tab visits them in the order in which they are added here. */
final class PanelLayout extends StackPane {
    private static final double GAP = 10;
    private static final double BELOW_TOOLBAR = 44;
    private static final double MIN_CHAT_WIDTH = 300;

    private final Region hud;
    private final Region chat;

    PanelLayout(Node maps, Region toolbar, Region note, Region minimapPanel, Region hud, Region chat, Region banners) {
        this.hud = hud;
        this.chat = chat;
        setMinSize(0, 0);
        getChildren().add(maps);
        pin(toolbar, Pos.TOP_LEFT);
        // The centre stays clear, so that the card hides neither the player nor whoever is speaking to them.
        pin(note, Pos.TOP_LEFT);
        pin(minimapPanel, Pos.TOP_RIGHT);
        pin(hud, Pos.BOTTOM_CENTER);
        pin(chat, Pos.BOTTOM_LEFT);
        pin(banners, Pos.TOP_CENTER);
        note.setTranslateY(BELOW_TOOLBAR);
        banners.setTranslateY(BELOW_TOOLBAR);
        // A tall chat goes behind these.
        Stream.of(toolbar, note, hud, banners).forEach(panel -> panel.setViewOrder(-1));
        Stream.of(
                        chat.widthProperty(),
                        chat.heightProperty(),
                        widthProperty(),
                        heightProperty(),
                        hud.widthProperty(),
                        hud.heightProperty())
                .forEach(size -> size.addListener(changed -> placeHud()));
    }

    private void pin(Region panel, Pos corner) {
        panel.setMaxSize(USE_PREF_SIZE, USE_PREF_SIZE);
        setAlignment(panel, corner);
        setMargin(panel, new Insets(GAP));
        getChildren().add(panel);
    }

    /**
     * Centres the HUD, or shifts it to avoid the chat. The chat narrows to make room, and if that is not enough the HUD
     * moves above it.
     */
    private void placeHud() {
        double room = Math.floor(getWidth() - hud.getWidth() - 2.5 * GAP);
        boolean fits = room >= MIN_CHAT_WIDTH || !chat.isVisible();
        chat.setMaxWidth(fits && room < chat.prefWidth(-1) ? room : USE_PREF_SIZE);
        double side = (getWidth() - hud.getWidth()) / 2;
        double shift = chat.isVisible() ? Math.max(0, chat.getWidth() + 1.5 * GAP - side) : 0;

        hud.setTranslateX(Math.rint(fits ? shift : GAP - side));
        double headroom = getHeight() - hud.getHeight() - BELOW_TOOLBAR - 2 * GAP;
        hud.setTranslateY(fits ? 0 : -Math.min(chat.getHeight() + GAP / 2, headroom));
    }
}
