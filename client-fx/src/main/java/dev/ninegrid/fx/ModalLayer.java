package dev.ninegrid.fx;

import dev.ninegrid.fx.dialog.DialogBox;
import javafx.scene.layout.StackPane;

/** A layer over the window that holds one card at a time. */
final class ModalLayer extends StackPane {
    ModalLayer() {
        getStyleClass().add("curtain");
        hide();
    }

    /** What is behind it shows through. */
    void show(DialogBox dialog) {
        getStyleClass().remove("opaque");
        getChildren().setAll(dialog);
        setVisible(true);
        dialog.takeFocus();
    }

    void showOpaque(DialogBox dialog) {
        show(dialog);
        getStyleClass().add("opaque");
    }

    void hide() {
        setVisible(false);
        getChildren().clear();
    }
}
