package dev.ninegrid.fx.hud;

import static dev.ninegrid.fx.language.UiText.tr;

import dev.ninegrid.client.GameInfo;
import dev.ninegrid.client.View;
import dev.ninegrid.fx.language.GameTranslator;
import dev.ninegrid.fx.sprite.GameAssets;
import dev.ninegrid.fx.sprite.StatBar;
import dev.ninegrid.game.GameData;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javafx.beans.binding.Bindings;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** The player's own bars, and the game's counters. */
final class PlayerStatsPanel extends VBox {
    private List<StatBar> statBars = List.of();
    private Map<String, Object> counters = Map.of();
    private GameTranslator translator = new GameTranslator(GameData.NONE);

    PlayerStatsPanel() {
        setId("readings");
        getStyleClass().add("player-stats");
        managedProperty().bind(Bindings.isNotEmpty(getChildren()));
    }

    void update(GameAssets assets, View view) {
        GameInfo game = assets.game();
        List<StatBar> bars = StatBar.allOf(game, view, view.self());
        var values = new LinkedHashMap<String, Object>();
        game.data()
                .counters()
                .forEach((name, title) ->
                        game.attribute(view, view.self(), name).ifPresent(value -> values.put(title, value)));
        if (!assets.translator().equals(translator) || !bars.equals(statBars) || !values.equals(counters)) {
            statBars = bars;
            counters = values;
            translator = assets.translator();
            fill();
        }
    }

    /** Numeric counters share one row, and each text counter has its own. */
    private void fill() {
        getChildren().setAll(statBars.stream().map(this::bar).toList());
        var numbers = new FlowPane();
        numbers.getStyleClass().add("figures");
        numbers.setPrefWrapLength(0);
        counters.forEach((title, value) -> {
            if (value instanceof String text) {
                if (!text.isEmpty()) {
                    getChildren().add(counter(title, translator.line(text)));
                }
            } else {
                numbers.getChildren()
                        .add(counter(
                                title,
                                value instanceof Number number
                                        ? StatBarView.figure(number.doubleValue())
                                        : Boolean.TRUE.equals(value) ? tr("yes") : tr("no")));
            }
        });
        if (!numbers.getChildren().isEmpty()) {
            getChildren().add(statBars.size(), numbers);
        }
    }

    private Node bar(StatBar statBar) {
        return new StatBarView(translator.name(statBar.title()), statBar);
    }

    private Node counter(String title, String value) {
        var name = new Label(translator.name(title));
        name.getStyleClass().add("muted");
        name.setMinWidth(USE_PREF_SIZE);
        var figure = new Label(value);
        figure.getStyleClass().add("heading");
        figure.setWrapText(true);
        return new HBox(3, name, figure);
    }
}
