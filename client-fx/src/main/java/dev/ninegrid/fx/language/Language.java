package dev.ninegrid.fx.language;

import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** A language that the player can choose. The one in use is the JVM's display locale. */
public enum Language {
    SYSTEM("system"),
    ENGLISH("en"),
    SIMPLIFIED_CHINESE("zh-Hans");

    private static final Set<String> TRADITIONAL_REGIONS = Set.of("TW", "HK", "MO");

    private final String tag;

    Language(String tag) {
        this.tag = tag;
    }

    /** The language's name in settings.json and game.json. */
    public String tag() {
        return tag;
    }

    /** Takes a tag as people write it, such as zh_CN or en-GB. An empty tag means the system's language. */
    public static Optional<Language> named(String tag) {
        String given = tag.strip();
        if (given.isEmpty() || given.equalsIgnoreCase(SYSTEM.tag)) {
            return Optional.of(SYSTEM);
        }
        Locale locale = Locale.forLanguageTag(given.replace('_', '-'));
        return Optional.of(of(locale))
                .filter(known -> known != ENGLISH || locale.getLanguage().equals("en"));
    }

    /** Each language is named in itself, so that players can find theirs on a screen that they cannot read. */
    public String title() {
        return switch (this) {
            case SYSTEM -> UiText.tr("System default");
            case ENGLISH -> "English";
            case SIMPLIFIED_CHINESE -> "\u7b80\u4f53\u4e2d\u6587";
        };
    }

    /** The language that text is shown in now; never {@link #SYSTEM}. */
    public static Language current() {
        return of(Locale.getDefault(Locale.Category.DISPLAY));
    }

    /** Traditional Chinese falls back to English and not to the simplified script, as desktop programs do. */
    static Language of(Locale locale) {
        boolean simplified = locale.getScript().isEmpty()
                ? !TRADITIONAL_REGIONS.contains(locale.getCountry())
                : locale.getScript().equals("Hans");
        return locale.getLanguage().equals("zh") && simplified ? SIMPLIFIED_CHINESE : ENGLISH;
    }

    /** Shows all text that is made from now on in this language. Numbers and dates keep their format. */
    public void use() {
        Language language = this == SYSTEM ? of(systemLocale()) : this;
        Locale format = Locale.getDefault(Locale.Category.FORMAT);
        // JavaFX's own menus follow the general default locale, and recognise Chinese only with a country.
        Locale.setDefault(language == SIMPLIFIED_CHINESE ? Locale.SIMPLIFIED_CHINESE : Locale.ENGLISH);
        Locale.setDefault(Locale.Category.FORMAT, format);
    }

    /** The system properties keep the locale that the JVM started with, even after the default has changed. */
    private static Locale systemLocale() {
        String script = System.getProperty("user.script", "");
        String country = System.getProperty("user.country", "");
        return Locale.forLanguageTag(System.getProperty("user.language", "en")
                + (script.isEmpty() ? "" : "-" + script)
                + (country.isEmpty() ? "" : "-" + country));
    }
}
