package dev.ninegrid.fx.hud;

import static dev.ninegrid.fx.language.UiText.tr;

import dev.ninegrid.fx.draw.Palette;
import java.time.Duration;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.StackPane;
import javafx.scene.shape.Rectangle;

/** One button of the action bar: an icon, its key, and a shade that shrinks as the cooldown runs out. */
final class ActionSlot extends Button {
    private static final double SIDE = 34;

    private final Rectangle cooldownShade = new Rectangle(SIDE, 0, Palette.faded(Palette.NIGHT, 0.75));
    private final Label seconds = new Label();

    ActionSlot(Node icon, String title, String description, String key, Runnable onPress) {
        var keyLabel = new Label(key);
        keyLabel.getStyleClass().add("key-label");
        keyLabel.setVisible(!key.isEmpty());
        seconds.getStyleClass().add("letters");
        StackPane.setAlignment(keyLabel, Pos.BOTTOM_RIGHT);
        StackPane.setAlignment(cooldownShade, Pos.BOTTOM_CENTER);
        var face = new StackPane(icon, cooldownShade, seconds, keyLabel);
        face.setMinSize(SIDE, SIDE);
        face.setMaxSize(SIDE, SIDE);
        setGraphic(face);
        getStyleClass().add("slot");

        setAccessibleText(title);
        var tip = new Tooltip(
                title + (key.isEmpty() ? "" : " (" + key + ")") + (description.isEmpty() ? "" : "\n" + description));
        tip.getStyleClass().add("chat-tip");
        tip.setShowDelay(javafx.util.Duration.millis(300));
        setTooltip(tip);
        setOnAction(pressed -> onPress.run());
    }

    void showCooldown(Duration left, Duration whole) {
        cooldownShade.setHeight(
                whole.isZero() ? 0 : Math.rint(SIDE * Math.min(1, (double) left.toMillis() / whole.toMillis())));
        seconds.setText(
                left.toSeconds() == 0
                        ? ""
                        : left.toMinutes() >= 2 ? tr("%dm", left.toMinutes()) : Long.toString(left.toSeconds() + 1));
    }
}
