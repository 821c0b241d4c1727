package dev.ninegrid.fx.hud;

import dev.ninegrid.client.ClientEvent;
import dev.ninegrid.client.View;
import dev.ninegrid.fx.sprite.GameAssets;

/** A panel over the map. It shows and hides itself, and the play screen decides its place and size. */
public interface HudPanel {
    /** Called for every drawn frame, also while hidden. The assets are replaced when the language changes. */
    default void update(GameAssets assets, View view) {}

    default void onEvent(ClientEvent event) {}

    /** Called when Esc is pressed. Returns whether the panel was open, in which case no other panel is asked. */
    default boolean close() {
        return false;
    }
}
