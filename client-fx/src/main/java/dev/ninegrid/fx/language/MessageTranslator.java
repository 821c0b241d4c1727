package dev.ninegrid.fx.language;

import dev.ninegrid.text.MessageTemplate;
import dev.ninegrid.text.UserMessage;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * Translates the engine's messages into Chinese by looking up their keys.
 *
 * @param gameText translates an argument that is a game's own text
 */
record MessageTranslator(TranslationCatalogue catalogue, UnaryOperator<String> gameText) {
    /** A server of another version may send a key that is unknown here, or other arguments. That stays in English. */
    String translate(UserMessage message) {
        String key = message.key();
        if (key.equals(UserMessage.GAME_TEXT_KEY)) {
            return gameText.apply(message.english());
        }
        List<String> arguments =
                message.arguments().stream().map(this::translate).toList();
        if (key.startsWith(UserMessage.JOIN_KEY)) {
            return join(key.substring(UserMessage.JOIN_KEY.length()), arguments, message.english());
        }
        String template = catalogue.translations().get(key);
        if (template == null || MessageTemplate.formatsOf(template).size() != arguments.size()) {
            return message.english();
        }
        return MessageTemplate.fill(template, arguments);
    }

    private String join(String separator, List<String> parts, String english) {
        return switch (separator) {
            case " " -> SentenceJoiner.join(parts);
            case "\n" -> String.join("\n", parts);
            case ", " -> String.join("\uff0c", parts);
            case "; " -> String.join("\uff1b", parts);
            default -> english;
        };
    }
}
