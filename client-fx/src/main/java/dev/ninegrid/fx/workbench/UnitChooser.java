package dev.ninegrid.fx.workbench;

import dev.ninegrid.fx.draw.Panes;
import java.util.List;
import java.util.stream.Stream;
import javafx.beans.property.IntegerProperty;
import javafx.scene.control.ComboBox;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;

/** A drop-down list of units, which follows a property that holds a unit's id. */
final class UnitChooser extends ComboBox<UnitChooser.Choice> {
    record Choice(int unit, String name) {
        @Override
        public String toString() {
            return name;
        }
    }

    private final IntegerProperty chosen;
    private boolean filling;

    UnitChooser(String id, String purpose, IntegerProperty chosen) {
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

    /** The list stands still while somebody chooses from it. */
    void offer(List<Choice> choices) {
        if (isShowing()) {
            return;
        }
        filling = true;
        if (!choices.equals(getItems()) && (getItems().isEmpty() || !Panes.holdsKeyboard(this))) {
            getItems().setAll(choices);
        }
        setValue(Stream.concat(getItems().stream(), choices.stream())
                .filter(choice -> choice.unit() == chosen.get())
                .findFirst()
                .orElse(null));
        filling = false;
    }
}
