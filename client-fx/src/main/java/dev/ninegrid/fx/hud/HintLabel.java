package dev.ninegrid.fx.hud;

import javafx.animation.PauseTransition;
import javafx.scene.control.Label;
import javafx.util.Duration;

/** A line that shows for a few seconds, such as why an action did not work. */
public final class HintLabel extends Label {
    private final PauseTransition timeShown = new PauseTransition(Duration.seconds(3));

    public HintLabel() {
        setId("hint");
        setWrapText(true);
        setMouseTransparent(true);
        visibleProperty().bind(textProperty().isNotEmpty());
        timeShown.setOnFinished(over -> setText(""));
    }

    public void show(String text) {
        setText(text);
        timeShown.playFromStart();
    }
}
