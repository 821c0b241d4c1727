package dev.ninegrid.fx.workbench;

import javafx.application.Platform;
import javafx.scene.Node;
import javafx.scene.control.ComboBox;
import javafx.scene.control.ComboBoxBase;
import javafx.scene.control.ListView;
import javafx.scene.control.TextInputControl;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;

/** Returns the keyboard focus to the map after a click in the workbench, unless the clicked control needs keys. */
final class FocusRestorer {
    private boolean byMouse;

    private FocusRestorer() {}

    static void install(Node part, Node map) {
        var last = new FocusRestorer();
        part.addEventFilter(MouseEvent.MOUSE_PRESSED, press -> last.byMouse = true);
        part.addEventFilter(KeyEvent.KEY_PRESSED, press -> last.byMouse = false);
        part.addEventFilter(
                MouseEvent.MOUSE_RELEASED,
                release -> Platform.runLater(() -> {
                    Node owner =
                            part.getScene() == null ? null : part.getScene().getFocusOwner();
                    if (!(owner instanceof TextInputControl
                            || owner instanceof ListView
                            || owner instanceof ComboBox)) {
                        map.requestFocus();
                    }
                }));
        part.addEventFilter(ComboBoxBase.ON_HIDDEN, hidden -> {
            if (last.byMouse) {
                map.requestFocus();
            }
        });
    }
}
