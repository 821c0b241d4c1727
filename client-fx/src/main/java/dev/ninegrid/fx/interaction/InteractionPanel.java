package dev.ninegrid.fx.interaction;

import dev.ninegrid.client.Interaction;
import dev.ninegrid.client.View;
import dev.ninegrid.fx.sprite.GameAssets;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.Region;

/** Shows one kind of {@link Interaction} inside the {@link InteractionHost}. */
public interface InteractionPanel {
    Region node();

    /** Returns false if it is of another kind. It is called for each change, also of the art or the language. */
    boolean show(Interaction open, GameAssets assets);

    /** Called for each drawn frame while the panel is shown. */
    default void update(View view) {}

    /** Offers a key that was pressed while the map or this panel had the focus. Returns whether it was used. */
    default boolean press(KeyEvent key) {
        return false;
    }

    /** Returns whether the panel shows a request's refusal itself. Otherwise it is shown below the panel. */
    default boolean showRefusal(String reason) {
        return false;
    }
}
