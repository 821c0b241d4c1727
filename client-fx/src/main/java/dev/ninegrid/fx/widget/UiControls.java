package dev.ninegrid.fx.widget;

import java.util.Objects;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.layout.Region;

/** Helpers for the panels and buttons that several screens share. */
public final class UiControls {
    private UiControls() {}

    /** Styles a panel that lies over the map. The map is redrawn in every frame, so the panel is cached as a bitmap. */
    public static void floatOverMap(Region panel, String styleClass) {
        panel.getStyleClass().addAll("panel", styleClass);
        panel.setCache(true);
    }

    /** A button whose text is shown literally: an underscore is not a mnemonic. */
    public static Button button(String id, String text, Runnable action) {
        var button = new Button(text);
        button.setId(id);
        button.setMnemonicParsing(false);
        button.setOnAction(pressed -> action.run());
        return button;
    }

    /**
     * Whether the scene's focus owner is inside a node. Unlike {@link Node#isFocusWithin}, this is also true while the
     * window is in the background.
     */
    public static boolean containsFocusOwner(Node part) {
        Node owner = part.getScene() == null ? null : part.getScene().getFocusOwner();
        return Stream.iterate(owner, Objects::nonNull, Node::getParent).anyMatch(part::equals);
    }
}
