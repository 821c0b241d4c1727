package dev.ninegrid.fx.language;

import dev.ninegrid.game.GameData;
import dev.ninegrid.world.Unit;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A game's own texts in the language that was current when this was made. Only JavaFX's thread may call it. */
public final class GameTranslator {
    private final Map<String, String> translations;
    private final TemplateTranslator own;
    private @Nullable TemplateTranslator mixed;

    public GameTranslator(GameData game) {
        translations = game.translations().getOrDefault(Language.current().tag(), Map.of());
        own = new TemplateTranslator(translations);
    }

    /** A title, a description or a name. It is one look-up, so it may be called in every drawing. */
    public String name(String original) {
        return translations.getOrDefault(original, original);
    }

    /** A player's name is never translated. */
    public String nameOf(Unit unit) {
        return unit.kind().equals(Unit.PLAYER) ? unit.name() : name(unit.name());
    }

    /** A line that the rules have put together. */
    public String line(String original) {
        return own.translateWhole(original);
    }

    /** A notice or a refusal, which may be the game's, the server's, or the server's with the game's titles in it. */
    public String notice(String original) {
        if (mixed == null) {
            var templates = new HashMap<>(UiText.relayedTemplates());
            templates.putAll(translations);
            mixed = new TemplateTranslator(templates);
        }
        return mixed.translate(original);
    }
}
