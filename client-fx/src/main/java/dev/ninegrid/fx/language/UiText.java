package dev.ninegrid.fx.language;

import java.util.Locale;
import java.util.Map;

/**
 * Text in the {@linkplain Language#current current language}. The English text is its own key, as with gettext.
 * {@code CatalogueTest} finds the keys in the source, so each must be a string literal in the call.
 */
public final class UiText {
    private UiText() {}

    /** Read when the first Chinese text is asked for, so that English costs nothing. */
    private static final class Chinese {
        static final TranslationCatalogue PHRASES =
                TranslationCatalogue.read(Language.SIMPLIFIED_CHINESE, TranslationCatalogue.PHRASE_FILES);
    }

    private static final class RelayedChinese {
        static final TranslationCatalogue SENTENCES =
                TranslationCatalogue.read(Language.SIMPLIFIED_CHINESE, TranslationCatalogue.RELAYED_FILES);
        static final TemplateTranslator INTERPRETER = new TemplateTranslator(SENTENCES.translations());
    }

    /** The window's own text. With arguments, the template is a {@link java.util.Formatter}'s. */
    public static String tr(String template, Object... arguments) {
        return format(translate(template, template), arguments);
    }

    /** As {@link #tr}, for English that has two meanings. The catalogue's key is {@code meaning|template}. */
    public static String trAs(String meaning, String template, Object... arguments) {
        return format(translate(meaning + "|" + template, template), arguments);
    }

    /** Marks the text of a constant, which outlives a change of language. Pass it to {@link #tr} where it is shown. */
    public static String later(String template) {
        return template;
    }

    /**
     * Translates what the server or a library said in English, and leaves the sentences that it does not know. Never
     * pass it what a player wrote.
     */
    public static String relayed(String english) {
        return Language.current() == Language.ENGLISH ? english : RelayedChinese.INTERPRETER.translate(english);
    }

    /** The templates that {@link #relayed} knows. */
    static Map<String, String> relayedTemplates() {
        return Language.current() == Language.ENGLISH ? Map.of() : RelayedChinese.SENTENCES.translations();
    }

    private static String translate(String key, String english) {
        return Language.current() == Language.ENGLISH
                ? english
                : Chinese.PHRASES.translations().getOrDefault(key, english);
    }

    private static String format(String template, Object[] arguments) {
        return arguments.length == 0 ? template : String.format(Locale.ROOT, template, arguments);
    }
}
