package dev.ninegrid.fx.workbench.widget;

import dev.ninegrid.fx.dialog.DialogBox;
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

/** Creates the controls that the workbench's panels are built from. */
public final class WorkbenchControls {
    private WorkbenchControls() {}

    public static Button button(String id, String text, Runnable action) {
        return action(new Button(text), id, action);
    }

    public static ToggleButton toggle(String id, String text, Runnable action) {
        return action(new ToggleButton(text), id, action);
    }

    public static <T extends ButtonBase> T action(T button, String id, Runnable action) {
        button.setId(id);
        button.setMnemonicParsing(false);
        button.setMinWidth(Region.USE_PREF_SIZE);
        button.setMaxWidth(Double.MAX_VALUE);
        HBox.setHgrow(button, Priority.ALWAYS);
        button.setOnAction(pressed -> action.run());
        return button;
    }

    public static HBox row(Node... parts) {
        var row = new HBox(4, parts);
        row.setAlignment(Pos.CENTER_LEFT);
        return row;
    }

    /** The caption at the start of a row, aligned with those of other rows. */
    public static Label caption(String text) {
        var caption = new Label(text);
        caption.getStyleClass().addAll("muted", "caption");
        caption.setMinWidth(Region.USE_PREF_SIZE);
        return caption;
    }

    /** A wrapping label that takes no space while it is empty. */
    public static Label note(String style, String text) {
        Label note = DialogBox.text(style, text);
        note.managedProperty().bind(note.textProperty().isNotEmpty());
        return note;
    }

    /** Adds the workbench's style sheet to the dock or the timeline. */
    public static void style(Parent part) {
        part.getStylesheets()
                .add(Objects.requireNonNull(WorkbenchControls.class.getResource("workbench.css"))
                        .toExternalForm());
    }

    public static void show(Node node, boolean shown) {
        node.setVisible(shown);
        node.setManaged(shown);
    }
}
