package dev.ninegrid.fx.widget;

import java.util.Objects;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.layout.Region;

/** The panels that float over the map. */
public final class UiControls {
    private UiControls() {}

    /** The map under a panel is drawn anew in each frame, so the panel is kept as a picture until it changes. */
    public static void floatOverMap(Region panel, String styleClass) {
        panel.getStyleClass().addAll("panel", styleClass);
        panel.setCache(true);
    }

    /** The text is shown as it is: an underscore in it marks no shortcut. */
    public static Button button(String id, String text, Runnable action) {
        var button = new Button(text);
        button.setId(id);
        button.setMnemonicParsing(false);
        button.setOnAction(pressed -> action.run());
        return button;
    }

    /** Unlike {@link Node#isFocusWithin}, this asks only who gets the keys, and holds in a window in the background too. */
    public static boolean containsFocusOwner(Node part) {
        Node owner = part.getScene() == null ? null : part.getScene().getFocusOwner();
        return Stream.iterate(owner, Objects::nonNull, Node::getParent).anyMatch(part::equals);
    }
}
