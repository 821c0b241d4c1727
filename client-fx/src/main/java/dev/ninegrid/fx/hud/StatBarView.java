package dev.ninegrid.fx.hud;

import dev.ninegrid.fx.sprite.StatBar;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.Locale;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import javafx.scene.layout.StackPane;

/** A bar in the game's colour, with its value written on it. */
final class StatBarView extends StackPane {
    StatBarView(String title, StatBar statBar) {
        var bar = new ProgressBar(statBar.fraction());
        bar.setMaxWidth(Double.MAX_VALUE);
        bar.setStyle("-color-progress-bar-fill: #" + statBar.color().toString().substring(2));
        var text = new Label((title + " " + figure(statBar.value()) + " / " + figure(statBar.max())).strip());
        getStyleClass().add("stat-bar");
        getChildren().addAll(bar, text);
    }

    static String figure(double value) {
        return new DecimalFormat("#,##0.##", DecimalFormatSymbols.getInstance(Locale.ROOT)).format(value);
    }
}
