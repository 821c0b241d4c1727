package dev.ninegrid.fx.language;

import dev.ninegrid.game.GameData;
import dev.ninegrid.text.UserMessage;
import dev.ninegrid.world.Unit;
import java.util.Map;
import java.util.stream.Collectors;

/** Translates a game's own texts by its {@code translations}, into the language that was current at construction. */
public final class GameTranslator {
    private final Map<String, String> translations;
    private final TemplateTranslator templates;

    public GameTranslator(GameData game) {
        translations = game.translations().getOrDefault(Language.current().tag(), Map.of());
        templates = new TemplateTranslator(translations);
    }

    /** A title, a description or a name. It is one look-up, so it is cheap enough for every rendered frame. */
    public String name(String original) {
        return translations.getOrDefault(original, original);
    }

    /** A player's name is never translated. */
    public String nameOf(Unit unit) {
        return unit.kind().equals(Unit.PLAYER) ? unit.name() : name(unit.name());
    }

    /** A line that the rules have built, which may match an entry with placeholders. */
    public String line(String original) {
        return templates.translateWhole(original);
    }

    /**
     * A notice or a refusal. One without a key comes from the game's rules. One with a key comes from the engine, and
     * may have the game's titles among its arguments.
     */
    public String notice(UserMessage message) {
        if (message.key().equals(UserMessage.JOIN_KEY + "\n")) {
            return message.arguments().stream().map(this::notice).collect(Collectors.joining("\n"));
        }
        return message.key().isEmpty() || message.key().equals(UserMessage.GAME_TEXT_KEY)
                ? templates.translate(message.english())
                : UiText.translate(message, this::line);
    }
}
