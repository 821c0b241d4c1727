package dev.ninegrid.fx.workbench.tool;

import dev.ninegrid.fx.widget.UiControls;
import java.util.List;
import java.util.stream.Stream;
import javafx.beans.property.IntegerProperty;
import javafx.scene.control.ComboBox;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;

/** A drop-down list of units, which follows a property that holds a unit's id. */
public final class UnitComboBox extends ComboBox<UnitComboBox.UnitChoice> {
    public record UnitChoice(int unit, String name) {
        @Override
        public String toString() {
            return name;
        }
    }

    private final IntegerProperty chosen;
    private boolean filling;

    public UnitComboBox(String id, String purpose, IntegerProperty chosen) {
        this.chosen = chosen;
        setId(id);
        setAccessibleText(purpose);
        setPrefWidth(0);
        setMaxWidth(Double.MAX_VALUE);
        HBox.setHgrow(this, Priority.ALWAYS);
        valueProperty().addListener((property, was, now) -> {
            if (!filling && now != null) {
                chosen.set(now.unit());
            }
        });
    }

    /** Replaces the choices, except while the player is choosing from the list. */
    public void offer(List<UnitChoice> choices) {
        if (isShowing()) {
            return;
        }
        filling = true;
        if (!choices.equals(getItems()) && (getItems().isEmpty() || !UiControls.containsFocusOwner(this))) {
            getItems().setAll(choices);
        }
        setValue(Stream.concat(getItems().stream(), choices.stream())
                .filter(choice -> choice.unit() == chosen.get())
                .findFirst()
                .orElse(null));
        filling = false;
    }
}
