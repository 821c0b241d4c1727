package dev.ninegrid.fx.dialog;

import atlantafx.base.theme.Styles;
import dev.ninegrid.fx.language.UiText;
import dev.ninegrid.fx.widget.UiControls;
import dev.ninegrid.text.UserMessage;
import java.util.List;
import java.util.Optional;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.PasswordField;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** The base of all dialogs: a title, a body, a line for an error message, and a row of buttons. */
public class DialogBox extends VBox {
    private final Label heading = new Label();
    private final VBox body = new VBox(14);
    private final Label problem = text("problem", "");
    private final HBox buttons = new HBox(8);
    private @Nullable Node first;

    public DialogBox(String id, String title) {
        setId(id);
        setTitle(title);
        heading.setWrapText(true);
        heading.setMinHeight(USE_PREF_SIZE);
        heading.getStyleClass().add("title");
        problem.setId("problem");
        problem.managedProperty().bind(problem.textProperty().isNotEmpty());
        buttons.setAlignment(Pos.CENTER_RIGHT);
        getStyleClass().addAll("card", "dialog-box");
        setMaxSize(USE_PREF_SIZE, USE_PREF_SIZE);
        getChildren().addAll(heading, body, problem, buttons);
    }

    public final void setTitle(String title) {
        heading.setText(title);
    }

    public final void setBody(Node... rows) {
        body.getChildren().setAll(rows);
    }

    /** Escape presses the cancel button, which is set apart from the others. */
    public final void setButtons(Button cancel, Button... others) {

        setOnKeyPressed(key -> {
            if (key.getCode() == KeyCode.ESCAPE) {
                key.consume();
                cancel.fire();
            }
        });
        buttons.getChildren().setAll(others.length == 0 ? List.of(cancel) : List.of(cancel, gap()));
        buttons.getChildren().addAll(others);
    }

    /** Adds a button at the far left. */
    public final void addLeftButton(Button aside) {
        buttons.getChildren().addAll(0, List.of(aside, gap()));
    }

    private static Region gap() {
        var gap = new Region();
        HBox.setHgrow(gap, Priority.ALWAYS);
        return gap;
    }

    public final void showProblem(String text) {
        problem.setText(text);
    }

    /**
     * If there is a fault, shows it in the player's language and focuses the field. Returns whether the field is valid.
     */
    final boolean validate(Node field, Optional<UserMessage> fault) {
        showProblem(fault.map(UiText::tr).orElse(""));
        if (fault.isPresent()) {
            field.requestFocus();
        }
        return fault.isEmpty();
    }

    public final void focusOn(Node node) {
        first = node;
        node.requestFocus();
    }

    /** Focuses the default control. Call once the dialog is on screen. */
    public final void takeFocus() {
        (first == null ? this : first).requestFocus();
    }

    public static Button button(String id, String text, Runnable action) {
        Button button = UiControls.button(id, text, action);
        button.getStyleClass().add("card-button");

        return button;
    }

    public static Button mainButton(String id, String text, Runnable action) {
        Button button = button(id, text, action);
        button.getStyleClass().add(Styles.ACCENT);
        return button;
    }

    public static Label text(String style, String words) {
        var label = new Label(words);
        label.getStyleClass().add(style);
        label.setWrapText(true);
        label.setMinHeight(USE_PREF_SIZE);
        return label;
    }

    public static VBox field(String caption, Node input) {
        return field(caption, input, input);
    }

    /** A captioned field whose input shares a row with other controls. */
    public static VBox field(String caption, Node input, Node row) {
        Label label = text("muted", caption);
        label.setLabelFor(input);
        return new VBox(6, label, row);
    }

    /** Sets up a text field so that Enter runs the action. */
    static <T extends TextField> T input(T field, String id, Runnable action) {
        field.setId(id);
        field.setOnAction(entered -> action.run());
        return field;
    }

    static Optional<UserMessage> passwordMismatch(PasswordField password, PasswordField again) {
        return password.getText().equals(again.getText())
                ? Optional.empty()
                : Optional.of(UserMessage.of("The passwords do not match. Type them again."));
    }
}
