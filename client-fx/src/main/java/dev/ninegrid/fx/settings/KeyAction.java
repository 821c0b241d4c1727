package dev.ninegrid.fx.settings;

import static dev.ninegrid.fx.language.UiText.later;
import static dev.ninegrid.fx.language.UiText.tr;

import java.util.Locale;

/** What a key can be bound to. */
public enum KeyAction {
    UP(later("Walk up")),
    DOWN(later("Walk down")),
    LEFT(later("Walk left")),
    RIGHT(later("Walk right")),
    RUN(later("Run (hold)")),
    TURN_LEFT(later("Turn left")),
    TURN_RIGHT(later("Turn right")),
    TARGET(later("Select the next target")),
    KNOCKBACK(later("Knock yourself back")),
    MAP(later("Show the large map")),
    PLAYER_MENU(later("Menu of nearby players")),
    HIDE_HUD(later("Hide or show the panels"));

    private final String title;

    KeyAction(String title) {
        this.title = title;
    }

    public String title() {
        return tr(title);
    }

    /** Whether a game may take the action's default key. Games could bind those letters before these actions existed. */
    boolean yieldsToGame() {
        return this == MAP || this == PLAYER_MENU || this == HIDE_HUD;
    }

    /** Its name in the settings file. */
    String settingsKey() {
        return name().toLowerCase(Locale.ROOT);
    }
}
