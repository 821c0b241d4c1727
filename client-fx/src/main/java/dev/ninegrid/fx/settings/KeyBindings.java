package dev.ninegrid.fx.settings;

import static dev.ninegrid.fx.language.UiText.trAs;

import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import javafx.scene.input.KeyCode;

/** Up to two keys for each action. No key has two actions. */
public record KeyBindings(Map<KeyAction, List<KeyCode>> keys) {
    public static final int KEYS_FOR_ACTION = 2;

    public static final KeyBindings DEFAULT = new KeyBindings(Map.ofEntries(
            Map.entry(KeyAction.UP, List.of(KeyCode.W, KeyCode.UP)),
            Map.entry(KeyAction.DOWN, List.of(KeyCode.S, KeyCode.DOWN)),
            Map.entry(KeyAction.LEFT, List.of(KeyCode.A, KeyCode.LEFT)),
            Map.entry(KeyAction.RIGHT, List.of(KeyCode.D, KeyCode.RIGHT)),
            Map.entry(KeyAction.RUN, List.of(KeyCode.SHIFT)),
            Map.entry(KeyAction.TURN_LEFT, List.of(KeyCode.Q)),
            Map.entry(KeyAction.TURN_RIGHT, List.of(KeyCode.E)),
            Map.entry(KeyAction.TARGET, List.of(KeyCode.PERIOD)),
            Map.entry(KeyAction.KNOCKBACK, List.of(KeyCode.K)),
            Map.entry(KeyAction.MAP, List.of(KeyCode.M)),
            Map.entry(KeyAction.PLAYER_MENU, List.of(KeyCode.P)),
            Map.entry(KeyAction.HIDE_HUD, List.of(KeyCode.U))));

    /** Keys that the game or the desktop already uses. */
    private static final Set<KeyCode> RESERVED = Set.of(
            KeyCode.ENTER,
            KeyCode.ESCAPE,
            KeyCode.TAB,
            KeyCode.SPACE,
            KeyCode.DELETE,
            KeyCode.BACK_SPACE,
            KeyCode.PLUS,
            KeyCode.EQUALS,
            KeyCode.MINUS,
            KeyCode.ADD,
            KeyCode.SUBTRACT,
            KeyCode.DIGIT0,
            KeyCode.NUMPAD0,
            KeyCode.ALT,
            KeyCode.ALT_GRAPH,
            KeyCode.META,
            KeyCode.COMMAND,
            KeyCode.WINDOWS,
            KeyCode.CAPS,
            KeyCode.NUM_LOCK,
            KeyCode.UNDEFINED);

    public KeyBindings {
        keys = Map.copyOf(keys);
    }

    public static boolean canBind(KeyCode key) {
        return !key.isFunctionKey() && !RESERVED.contains(key);
    }

    /** A key's display name. The settings file uses JavaFX's English names in every language. */
    public static String nameOf(KeyCode key) {
        return switch (key) {
            case UP -> trAs("key", "Up");
            case DOWN -> trAs("key", "Down");
            case LEFT -> trAs("key", "Left");
            case RIGHT -> trAs("key", "Right");
            case PERIOD -> trAs("key", "Period");
            default -> key.getName();
        };
    }

    public List<KeyCode> of(KeyAction action) {
        return keys.getOrDefault(action, List.of());
    }

    public Optional<KeyAction> actionOf(KeyCode key) {
        return Arrays.stream(KeyAction.values())
                .filter(action -> of(action).contains(key))
                .findAny();
    }

    /** The bindings that apply in a game, without those default keys that yield to the game's own. */
    public KeyBindings inGame(Predicate<KeyCode> usedByGame) {
        var left = new EnumMap<KeyAction, List<KeyCode>>(KeyAction.class);
        for (KeyAction action : KeyAction.values()) {
            Predicate<KeyCode> yields =
                    key -> action.yieldsToGame() && DEFAULT.of(action).contains(key);
            left.put(
                    action,
                    of(action).stream().filter(yields.and(usedByGame).negate()).toList());
        }
        return new KeyBindings(left);
    }

    /** Gives an action these keys, and takes them from any other. */
    public KeyBindings with(KeyAction action, List<KeyCode> chosen) {
        var changed = new EnumMap<KeyAction, List<KeyCode>>(KeyAction.class);
        for (KeyAction other : KeyAction.values()) {
            changed.put(
                    other,
                    of(other).stream().filter(key -> !chosen.contains(key)).toList());
        }
        changed.put(action, chosen.stream().distinct().toList());
        return new KeyBindings(changed);
    }
}
