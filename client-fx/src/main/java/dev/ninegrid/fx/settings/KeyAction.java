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
    RUN(later("Run, while held")),
    TURN_LEFT(later("Turn left")),
    TURN_RIGHT(later("Turn right")),
    TARGET(later("Pick the next target")),
    KNOCKBACK(later("Knock yourself back"));

    private final String title;

    KeyAction(String title) {
        this.title = title;
    }

    public String title() {
        return tr(title);
    }

    /** Its name in the settings file. */
    String settingsKey() {
        return name().toLowerCase(Locale.ROOT);
    }
}
