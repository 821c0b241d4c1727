package dev.ninegrid.fx;

import dev.ninegrid.fx.dialog.DialogBox;
import javafx.scene.layout.StackPane;

/** A layer that covers the window and shows one modal dialog at a time. */
final class ModalLayer extends StackPane {
    ModalLayer() {
        getStyleClass().add("modal-layer");
        hide();
    }

    /** Shows a dialog, with the screen behind it still visible. */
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
