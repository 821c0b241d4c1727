package dev.ninegrid.fx.play;

import static dev.ninegrid.fx.language.UiText.tr;
import static dev.ninegrid.fx.language.UiText.trAs;

import dev.ninegrid.fx.hud.Hud;
import dev.ninegrid.fx.settings.KeyAction;
import dev.ninegrid.fx.settings.KeyBindings;
import dev.ninegrid.fx.sprite.GameAssets;
import dev.ninegrid.fx.workbench.Workbench;
import dev.ninegrid.fx.workbench.tool.WorkbenchTool;
import dev.ninegrid.game.GameData;
import java.util.Comparator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.geometry.HPos;
import javafx.scene.control.Label;
import javafx.scene.layout.GridPane;

/** The panel that lists the keys. */
final class KeyHelpPanel extends GridPane {
    private static final int MAX_GAME_KEYS = 12;

    private int column;
    private int row;

    KeyHelpPanel() {
        setId("key-help");
        getStyleClass().addAll("card", "key-help");
        setMaxSize(USE_PREF_SIZE, USE_PREF_SIZE);
        setVisible(false);
        setOnMouseClicked(click -> setVisible(false));
    }

    /** Rebuilds the list each time, because the keys may have been rebound. */
    void toggle(KeyBindings keys, GameAssets assets, boolean replay, boolean workbench) {
        GameData game = assets.data();
        setVisible(!isVisible());
        getChildren().clear();
        var title = new Label(tr("Keys"));
        title.getStyleClass().add("title");
        add(title, 0, 0, 2, 1);
        column = 0;
        row = 1;
        if (replay) {
            listReplayKeys();
        } else {
            listWalkingKeys(keys);
        }
        row(tr("Drag"), tr("Look around"));
        if (!replay) {
            row(tr("Space"), tr("Centre the camera"));
        }
        column = 2;
        row = 1;
        row(tr("Wheel, + or −"), tr("Zoom; 0 resets it"));
        if (!replay) {
            row("Enter", tr("Chat; /help lists commands"));
        }
        row("Tab", tr("Next control"));
        row("Esc", tr("Close a panel"));
        Stream.of(WorkbenchTool.values())
                .filter(tool -> workbench && tool.key().isPresent() && !(replay && tool.needsServer()))
                .sorted(Comparator.comparing(tool -> tool.key().orElseThrow()))
                .forEach(tool -> row(tool.key().orElseThrow().getName(), tool.title()));
        if (!replay) {
            row(Workbench.SAVE_KEY.getName(), tr("Save the last two minutes"));
        }
        row("F11", tr("Full screen"));
        if (workbench) {
            row(Workbench.KEY.getName(), tr("Workbench"));
        }
        row("F1", tr("This list"));
        if (replay) {
            return;
        }
        column = 4;
        row = 1;
        game.actions().values().stream()
                .filter(action -> !action.key().isEmpty())
                .limit(MAX_GAME_KEYS)
                .forEach(action -> row(action.key(), assets.translator().name(action.title())));
        if (!game.items().isEmpty()) {
            row(Hud.INVENTORY_KEY, tr("Inventory"));
        }
    }

    private void listWalkingKeys(KeyBindings keys) {
        row(trAs("mouse", "Click"), tr("Walk there"));
        row(trAs("mouse", "Hold"), tr("Walk toward the pointer"));
        row(trAs("mouse", "Right-click"), tr("A player's menu"));
        for (KeyAction action : KeyAction.values()) {
            if (!keys.of(action).isEmpty()) {
                row(
                        keys.of(action).stream().map(KeyBindings::nameOf).collect(Collectors.joining(tr(" or "))),
                        action.title());
            }
        }
    }

    private void listReplayKeys() {
        row(tr("Space"), tr("Play or pause"));
        row(tr("Left or Right"), tr("Step a frame; with Shift, 5 s"));
        row(tr("Up or Down"), tr("Faster or slower"));
        row(tr("Page Up or Down"), tr("Previous or next mark"));
        row(tr("Home or End"), tr("Go to the start or end"));
    }

    private void row(String keys, String meaning) {
        var cap = new Label(keys);
        cap.getStyleClass().add("key");
        setHalignment(cap, HPos.RIGHT);
        add(cap, column, row);
        add(new Label(meaning), column + 1, row++);
    }
}
