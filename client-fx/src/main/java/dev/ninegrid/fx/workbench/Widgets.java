package dev.ninegrid.fx.workbench;

import dev.ninegrid.fx.cards.Card;
import java.util.Objects;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.control.Button;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.Label;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;

/** The small parts that panels are built of. */
final class Widgets {
    private Widgets() {}

    static Button button(String id, String text, Runnable action) {
        return action(new Button(text), id, action);
    }

    static ToggleButton toggle(String id, String text, Runnable action) {
        return action(new ToggleButton(text), id, action);
    }

    static <T extends ButtonBase> T action(T button, String id, Runnable action) {
        button.setId(id);
        button.setMnemonicParsing(false);
        button.setMinWidth(Region.USE_PREF_SIZE);
        button.setMaxWidth(Double.MAX_VALUE);
        HBox.setHgrow(button, Priority.ALWAYS);
        button.setOnAction(pressed -> action.run());
        return button;
    }

    static HBox row(Node... parts) {
        var row = new HBox(4, parts);
        row.setAlignment(Pos.CENTER_LEFT);
        return row;
    }

    /** Leads a row, and lines up with those above and below. */
    static Label caption(String text) {
        var caption = new Label(text);
        caption.getStyleClass().addAll("muted", "caption");
        caption.setMinWidth(Region.USE_PREF_SIZE);
        return caption;
    }

    /** It wraps, and takes no room while it is empty. */
    static Label note(String style, String text) {
        Label note = Card.text(style, text);
        note.managedProperty().bind(note.textProperty().isNotEmpty());
        return note;
    }

    /** Gives the dock or the timeline its style. */
    static void style(Parent part) {
        part.getStylesheets()
                .add(Objects.requireNonNull(Widgets.class.getResource("workbench.css"))
                        .toExternalForm());
    }

    static void show(Node node, boolean shown) {
        node.setVisible(shown);
        node.setManaged(shown);
    }
}
