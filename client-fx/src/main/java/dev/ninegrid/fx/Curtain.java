package dev.ninegrid.fx;

import dev.ninegrid.fx.cards.Card;
import javafx.scene.layout.StackPane;

/** A layer over the window that holds one card at a time. */
final class Curtain extends StackPane {
    Curtain() {
        getStyleClass().add("curtain");
        lift();
    }

    /** What is behind it shows through. */
    void show(Card card) {
        getStyleClass().remove("opaque");
        getChildren().setAll(card);
        setVisible(true);
        card.takeFocus();
    }

    void showAlone(Card card) {
        show(card);
        getStyleClass().add("opaque");
    }

    void lift() {
        setVisible(false);
        getChildren().clear();
    }
}
