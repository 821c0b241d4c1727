package dev.ninegrid.fx;

import dev.ninegrid.fx.dialog.DialogBox;
import dev.ninegrid.fx.widget.ScaledPane;
import java.util.function.DoubleSupplier;

/** A layer that covers the window and shows one modal dialog at a time. */
final class ModalLayer extends ScaledPane {
    ModalLayer(DoubleSupplier uiScale) {
        super(uiScale);
        setPickOnBounds(true);
        getStyleClass().add("modal-layer");
        hide();
    }

    /** Shows a dialog, with the screen behind it still visible. */
    void show(DialogBox dialog) {
        getStyleClass().remove("opaque");
        setContent(dialog);
        setVisible(true);
        dialog.takeFocus();
    }

    void showOpaque(DialogBox dialog) {
        show(dialog);
        getStyleClass().add("opaque");
    }

    void hide() {
        setVisible(false);
        setContent();
    }
}
