package dev.ninegrid.fx.settings;

import java.util.function.IntConsumer;
import javafx.scene.control.Label;
import javafx.scene.control.Slider;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;

/** A slider for a percentage, with its value beside it. It reports each step while it is dragged. */
final class PercentSlider extends HBox {
    private static final int STEP = 5;

    private int reported;

    PercentSlider(String id, String title, int min, int max, int percent, IntConsumer onChange) {
        reported = percent;
        var slider = new Slider(min, max, percent);
        slider.setId(id);
        slider.setAccessibleText(title);
        slider.setBlockIncrement(STEP);
        var value = new Label(percent + "%");
        slider.valueProperty().addListener((property, was, now) -> {
            int stepped = STEP * (int) Math.round(now.doubleValue() / STEP);
            if (stepped != reported) {
                reported = stepped;
                value.setText(stepped + "%");
                onChange.accept(stepped);
            }
        });
        setHgrow(slider, Priority.ALWAYS);
        getStyleClass().add("percent-slider");
        getChildren().addAll(slider, value);
    }
}
