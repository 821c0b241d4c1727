package dev.ninegrid.fx.interaction;

import dev.ninegrid.fx.widget.UiControls;
import javafx.scene.control.Button;
import javafx.scene.control.TextField;
import javafx.scene.control.TextFormatter;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;

/** A whole number with buttons for one less, one more and the most. Digits can also be typed without the focus. */
final class AmountField extends HBox {
    private static final String DIGITS = "[0-9]{0,9}";

    private final TextField field = new TextField("1");
    private final Button all;
    private int most;

    /** Whether the next digit starts a new number. */
    private boolean startsAfresh = true;

    AmountField(Runnable onChange) {
        getStyleClass().add("amount");
        field.setId("amount");
        field.setTextFormatter(
                new TextFormatter<>(change -> change.getControlNewText().matches(DIGITS) ? change : null));
        field.textProperty().addListener((property, before, now) -> onChange.run());
        all = UiControls.button("amount-all", "", () -> set(most));
        getChildren()
                .addAll(
                        UiControls.button("amount-less", "−", () -> set(value() - 1)),
                        field,
                        UiControls.button("amount-more", "+", () -> set(Math.min(most, value() + 1))),
                        all);
        getChildren().forEach(control -> ((Region) control).setMinWidth(USE_PREF_SIZE));
        setMinWidth(USE_PREF_SIZE);
    }

    /** 0 while the field is empty. */
    int value() {
        return field.getText().isEmpty() ? 0 : Integer.parseInt(field.getText());
    }

    void set(int amount) {
        startsAfresh = true;
        field.setText(String.valueOf(Math.max(1, amount)));
    }

    void setMost(int amount, String buttonText) {
        most = amount;
        all.setText(buttonText);
    }

    void setToMost() {
        set(most);
    }

    boolean isBeingEdited() {
        return UiControls.containsFocusOwner(field);
    }

    /** Returns whether the key was a digit or Backspace. */
    boolean type(KeyCode key) {
        String text = field.getText();
        if (key == KeyCode.BACK_SPACE) {
            field.setText(text.substring(0, Math.max(0, text.length() - 1)));
        } else if (key.isDigitKey()) {
            // The name is "7" or "Numpad 7".
            field.setText((startsAfresh ? "" : text) + key.getName().replaceAll("\\D", ""));
        } else {
            return false;
        }
        startsAfresh = false;
        return true;
    }
}
