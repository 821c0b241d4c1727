package dev.ninegrid.fx.language;

import dev.ninegrid.text.UserMessage;
import java.util.Locale;
import java.util.function.UnaryOperator;

/**
 * Text in the {@linkplain Language#current current language}. The English text is its own key, as with gettext.
 * {@code CatalogueTest} finds the keys in the source, so each must be a string literal in the call.
 */
public final class UiText {
    private UiText() {}

    /** Loaded when the first Chinese text is needed, so that a start in English reads no catalogue. */
    private static final class Chinese {
        static final TranslationCatalogue WINDOW =
                TranslationCatalogue.read(Language.SIMPLIFIED_CHINESE, TranslationCatalogue.WINDOW_FILES);
        static final TranslationCatalogue MESSAGES =
                TranslationCatalogue.read(Language.SIMPLIFIED_CHINESE, TranslationCatalogue.MESSAGE_FILES);
    }

    /** The window's own text. With arguments, the template is a {@link java.util.Formatter}'s. */
    public static String tr(String template, Object... arguments) {
        return format(translate(template, template), arguments);
    }

    /** A message from the server or from another part of the engine. One with an unknown key stays in English. */
    public static String tr(UserMessage message) {
        return translate(message, UnaryOperator.identity());
    }

    /** As {@link #tr(String, Object...)}, for English with two meanings. The key is {@code meaning|template}. */
    public static String trAs(String meaning, String template, Object... arguments) {
        return format(translate(meaning + "|" + template, template), arguments);
    }

    /** Marks the text of a constant, which outlives a change of language. Pass it to {@code tr} where it is shown. */
    public static String later(String template) {
        return template;
    }

    /** As {@link #tr(UserMessage)}, with a translation for the game's own texts in the message. */
    static String translate(UserMessage message, UnaryOperator<String> gameText) {
        return Language.current() == Language.ENGLISH
                ? message.english()
                : new MessageTranslator(Chinese.MESSAGES, gameText).translate(message);
    }

    private static String translate(String key, String english) {
        return Language.current() == Language.ENGLISH
                ? english
                : Chinese.WINDOW.translations().getOrDefault(key, english);
    }

    private static String format(String template, Object[] arguments) {
        return arguments.length == 0 ? template : String.format(Locale.ROOT, template, arguments);
    }
}
