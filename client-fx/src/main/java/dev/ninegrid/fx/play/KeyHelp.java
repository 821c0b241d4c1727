package dev.ninegrid.fx.play;

import dev.ninegrid.fx.hud.Hud;
import dev.ninegrid.fx.settings.Action;
import dev.ninegrid.fx.settings.KeyBindings;
import dev.ninegrid.fx.workbench.Tool;
import dev.ninegrid.fx.workbench.Workbench;
import dev.ninegrid.game.GameData;
import java.util.Comparator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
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
    void toggle(KeyBindings keys, GameData game, boolean replay) {
        setVisible(!isVisible());
        getChildren().clear();
        var title = new Label("Keys");
        title.getStyleClass().add("title");
        add(title, 0, 0, 2, 1);
        column = 0;
        row = 1;
        if (replay) {
            listReplayKeys();
        } else {
            listWalkingKeys(keys);
        }
        row("Drag", "Look around");
        if (!replay) {
            row("Space", "Look at yourself again");
        }
        column = 2;
        row = 1;
        row("Wheel, + or \u2212", "Zoom; 0 resets it");
        if (!replay) {
            row("Enter", "Chat; /help lists commands");
        }
        row("Esc", "Leave the chat or this list");
        Stream.of(Tool.values())
                .filter(tool -> tool.key().isPresent() && !(replay && tool.needsServer()))
                .sorted(Comparator.comparing(tool -> tool.key().orElseThrow()))
                .forEach(tool -> row(tool.key().orElseThrow().getName(), tool.title()));
        if (!replay) {
            row(Workbench.SAVE_KEY.getName(), "Save the last two minutes");
        }
        row("F11", "Full screen");
        row(Workbench.KEY.getName(), "Workbench");
        row("F1", "This list");
        if (replay) {
            return;
        }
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

    private void listWalkingKeys(KeyBindings keys) {
        row("Click", "Walk there; the minimap too");
        row("Hold", "Walk toward the pointer");
        for (Action action : Action.values()) {
            if (!keys.of(action).isEmpty()) {
                row(keys.of(action).stream().map(KeyCode::getName).collect(Collectors.joining(" or ")), action.title());
            }
        }
    }

    private void listReplayKeys() {
        row("Space", "Play or pause");
        row("Left or Right", "Step a frame; with Shift, 5 s");
        row("Up or Down", "Faster or slower");
        row("Page Up or Down", "The mark before or after");
        row("Home or End", "The start or the end");
    }

    private void row(String keys, String meaning) {
        var cap = new Label(keys);
        cap.getStyleClass().add("key");
        setHalignment(cap, HPos.RIGHT);
        add(cap, column, row);
        add(new Label(meaning), column + 1, row++);
    }
}
