package dev.ninegrid.fx.play;

import dev.ninegrid.fx.hud.Hud;
import dev.ninegrid.fx.overlay.Overlay;
import dev.ninegrid.fx.settings.Action;
import dev.ninegrid.fx.settings.KeyBindings;
import dev.ninegrid.game.GameData;
import java.util.stream.Collectors;
import javafx.geometry.HPos;
import javafx.scene.control.Label;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.GridPane;

/** The list of keys. */
final class KeyHelp extends GridPane {
    private static final int MAX_GAME_KEYS = 12;

    private int column;
    private int row;

    KeyHelp() {
        setId("key-help");
        getStyleClass().addAll("card", "key-help");
        setMaxSize(USE_PREF_SIZE, USE_PREF_SIZE);
        setVisible(false);
        setOnMouseClicked(click -> setVisible(false));
    }

    /** Filled anew each time, since the keys may have been rebound. */
    void toggle(KeyBindings keys, GameData game) {
        setVisible(!isVisible());
        getChildren().clear();
        var title = new Label("Keys");
        title.getStyleClass().add("title");
        add(title, 0, 0, 2, 1);
        column = 0;
        row = 1;
        row("Click", "Walk there; the minimap too");
        row("Hold", "Walk toward the pointer");
        for (Action action : Action.values()) {
            if (!keys.of(action).isEmpty()) {
                row(keys.of(action).stream().map(KeyCode::getName).collect(Collectors.joining(" or ")), action.title());
            }
        }
        row("Drag", "Look around");
        row("Space", "Look at yourself again");
        column = 2;
        row = 1;
        row("Wheel, + or \u2212", "Zoom; 0 resets it");
        row("Enter", "Chat; /help lists commands");
        row("Esc", "Leave the chat or this list");
        for (Overlay overlay : Overlay.values()) {
            row(overlay.key().getName(), overlay.title());
        }
        row("F11", "Full screen");
        row("F1", "This list");
        column = 4;
        row = 1;
        game.actions().values().stream()
                .filter(action -> !action.key().isEmpty())
                .limit(MAX_GAME_KEYS)
                .forEach(action -> row(action.key(), action.title()));
        if (!game.items().isEmpty()) {
            row(Hud.INVENTORY_KEY, "Inventory");
        }
    }

    private void row(String keys, String meaning) {
        var cap = new Label(keys);
        cap.getStyleClass().add("key");
        setHalignment(cap, HPos.RIGHT);
        add(cap, column, row);
        add(new Label(meaning), column + 1, row++);
    }
}
