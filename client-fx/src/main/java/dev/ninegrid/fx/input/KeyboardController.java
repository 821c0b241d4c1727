package dev.ninegrid.fx.input;

import dev.ninegrid.client.GameClient;
import dev.ninegrid.fx.settings.KeyAction;
import dev.ninegrid.fx.settings.KeyBindings;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;

/** Tracks which bound keys are down, and turns them into movement and actions. */
public final class KeyboardController {
    private final GameClient client;
    private final MovementController movement;
    private final ActionController actions;
    private final Supplier<KeyBindings> bindings;
    private final Consumer<KeyAction> screenActions;
    private final Function<KeyCode, Optional<Runnable>> gameKeys;
    private final Set<KeyCode> gameKeysDown = EnumSet.noneOf(KeyCode.class);
    private final Map<KeyCode, KeyAction> down = new EnumMap<>(KeyCode.class);

    /** @param screenActions gets the actions that are not movement or targeting, such as opening the large map */
    public KeyboardController(
            GameClient client,
            MovementController movement,
            ActionController actions,
            Supplier<KeyBindings> bindings,
            Consumer<KeyAction> screenActions,
            Function<KeyCode, Optional<Runnable>> gameKeys) {
        this.gameKeys = gameKeys;
        this.client = client;
        this.movement = movement;
        this.actions = actions;
        this.bindings = bindings;
        this.screenActions = screenActions;
    }

    /** Keys pressed with Alt or Meta are ignored, because a desktop shortcut may swallow their release. */
    public void press(KeyEvent key) {
        KeyAction action = bindings.get().actionOf(key.getCode()).orElse(null);
        if (key.isAltDown() || key.isMetaDown()) {
            return;
        }
        if (action == null) {
            // The player's own bindings come before the game's.
            gameKeys.apply(key.getCode())
                    .filter(use -> !key.isControlDown() && gameKeysDown.add(key.getCode()))
                    .ifPresent(Runnable::run);
            return;
        }
        key.consume();
        if (down.put(key.getCode(), action) != null) {
            return;
        }
        switch (action) {
            case TURN_LEFT -> movement.turn(-1);
            case TURN_RIGHT -> movement.turn(1);
            case TARGET -> actions.pickNext();
            case KNOCKBACK, MAP, HIDE_HUD -> screenActions.accept(action);
            case PLAYER_MENU -> {
                // The menu takes the keyboard, and with it the release of every key that is down.
                releaseAll();
                screenActions.accept(action);
            }
            default -> follow(action);
        }
    }

    public void release(KeyEvent key) {
        gameKeysDown.remove(key.getCode());
        KeyAction action = down.remove(key.getCode());
        if (action != null) {
            follow(action);
        }
    }

    /** Call when the focus moves elsewhere, because the key releases will go there too. */
    public void releaseAll() {
        if (down.containsValue(KeyAction.RUN)) {
            client.run(false);
        }
        down.clear();
        gameKeysDown.clear();
        movement.steer(0, 0);
    }

    private void follow(KeyAction changed) {
        switch (changed) {
            case RUN -> client.run(down.containsValue(KeyAction.RUN));
            case UP, DOWN, LEFT, RIGHT ->
                movement.steer(axis(KeyAction.LEFT, KeyAction.RIGHT), axis(KeyAction.UP, KeyAction.DOWN));
            default -> {}
        }
    }

    private int axis(KeyAction less, KeyAction more) {
        return Boolean.compare(down.containsValue(more), down.containsValue(less));
    }
}
