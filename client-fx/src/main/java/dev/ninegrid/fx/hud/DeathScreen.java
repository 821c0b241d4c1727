package dev.ninegrid.fx.hud;

import static dev.ninegrid.fx.language.UiText.tr;

import dev.ninegrid.client.View;
import dev.ninegrid.fx.sprite.GameAssets;
import javafx.scene.control.Label;
import javafx.scene.layout.Region;

/**
 * Says that the player is dead, while the flag that the game names in {@code dead_when} is set. It takes no input, and
 * its shade lies under the panels, so the game's dialogs and the chat stay usable.
 */
public final class DeathScreen extends Label implements HudPanel {
    private final Region shade = new Region();

    public DeathScreen() {
        setId("death");
        setMouseTransparent(true);
        setCache(true);
        setVisible(false);
        shade.setId("death-shade");
        shade.setMouseTransparent(true);
        shade.visibleProperty().bind(visibleProperty());
    }

    /** The caller puts this between the map and the panels. */
    public Region shade() {
        return shade;
    }

    @Override
    public void update(GameAssets assets, View view) {
        String flag = assets.data().kind(view.self().kind()).deadWhen();
        setVisible(!flag.isEmpty()
                && Boolean.TRUE.equals(
                        assets.game().attribute(view, view.self(), flag).orElse(false)));
        if (isVisible()) {
            setText(tr("You died"));
        }
    }
}
