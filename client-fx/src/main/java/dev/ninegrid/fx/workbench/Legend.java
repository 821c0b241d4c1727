package dev.ninegrid.fx.workbench;

import javafx.scene.control.Label;
import javafx.scene.paint.Color;
import javafx.scene.shape.Rectangle;

/** A panel that says what an overlay's colours mean. */
class Legend extends Panel {
    Legend(String id, Tool tool) {
        super(id, tool);
    }

    /** Adds a row, whose text the caller may change. */
    final Label row(Color color, String meaning) {
        var row = new Label(meaning, new Rectangle(9, 9, color));
        row.setWrapText(true);
        row.setMinHeight(USE_PREF_SIZE);
        getChildren().add(row);
        return row;
    }
}
