package dev.ninegrid.fx.play;

import dev.ninegrid.client.GameClient;
import dev.ninegrid.fx.settings.Action;
import dev.ninegrid.fx.settings.KeyBindings;
import dev.ninegrid.fx.view.Helm;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;

/** Keeps track of the bound keys that are down, and tells the helm. */
final class Keyboard {
    private final GameClient client;
    private final Helm helm;
    private final Supplier<KeyBindings> bindings;
    private final Runnable knockBack;
    private final Function<KeyCode, Optional<Runnable>> gameKeys;
    private final Set<KeyCode> gameKeysDown = EnumSet.noneOf(KeyCode.class);
    private final Map<KeyCode, Action> down = new EnumMap<>(KeyCode.class);

    Keyboard(
            GameClient client,
            Helm helm,
            Supplier<KeyBindings> bindings,
            Runnable knockBack,
            Function<KeyCode, Optional<Runnable>> gameKeys) {
        this.gameKeys = gameKeys;
        this.client = client;
        this.helm = helm;
        this.bindings = bindings;
        this.knockBack = knockBack;
    }

    /** A desktop's shortcut may keep the release to itself, so its keys are not taken as down. */
    void press(KeyEvent key) {
        Action action = bindings.get().actionOf(key.getCode()).orElse(null);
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
            case TURN_LEFT -> helm.turn(-1);
            case TURN_RIGHT -> helm.turn(1);
            case TARGET -> helm.hands().pickNext();
            case KNOCKBACK -> knockBack.run();
            default -> follow(action);
        }
    }

    void release(KeyEvent key) {
        gameKeysDown.remove(key.getCode());
        Action action = down.remove(key.getCode());
        if (action != null) {
            follow(action);
        }
    }

    /** For when the keyboard goes elsewhere, and releases with it. */
    void releaseAll() {
        if (down.containsValue(Action.RUN)) {
            client.run(false);
        }
        down.clear();
        gameKeysDown.clear();
        helm.steer(0, 0);
    }

    private void follow(Action changed) {
        switch (changed) {
            case RUN -> client.run(down.containsValue(Action.RUN));
            case UP, DOWN, LEFT, RIGHT -> helm.steer(axis(Action.LEFT, Action.RIGHT), axis(Action.UP, Action.DOWN));
            default -> {}
        }
    }

    private int axis(Action less, Action more) {
        return Boolean.compare(down.containsValue(more), down.containsValue(less));
    }
}
