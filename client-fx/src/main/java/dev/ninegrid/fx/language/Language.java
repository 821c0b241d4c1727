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

    /** How settings.json and game.json name it. */
    public String tag() {
        return tag;
    }

    /** Takes a tag as people write it, such as zh_CN or en-GB. Nothing at all means the system's. */
    public static Optional<Language> named(String tag) {
        String given = tag.strip();
        if (given.isEmpty() || given.equalsIgnoreCase(SYSTEM.tag)) {
            return Optional.of(SYSTEM);
        }
        Locale locale = Locale.forLanguageTag(given.replace('_', '-'));
        return Optional.of(of(locale))
                .filter(known -> known != ENGLISH || locale.getLanguage().equals("en"));
    }

    /** Each is named in itself, so that a player finds their own on a screen that they cannot read. */
    public String title() {
        return switch (this) {
            case SYSTEM -> UiText.tr("As the system");
            case ENGLISH -> "English";
            case SIMPLIFIED_CHINESE -> "\u7b80\u4f53\u4e2d\u6587";
        };
    }

    /** The language that text is shown in now; never {@link #SYSTEM}. */
    public static Language current() {
        return of(Locale.getDefault(Locale.Category.DISPLAY));
    }

    /** Traditional Chinese gets English, as it does from the desktops' own programs, not the other script. */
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
        // JavaFX's own menus follow the general default, and know Chinese only by country.
        Locale.setDefault(language == SIMPLIFIED_CHINESE ? Locale.SIMPLIFIED_CHINESE : Locale.ENGLISH);
        Locale.setDefault(Locale.Category.FORMAT, format);
    }

    /** The properties keep what the JVM started with, whatever the default has been set to since. */
    private static Locale systemLocale() {
        String script = System.getProperty("user.script", "");
        String country = System.getProperty("user.country", "");
        return Locale.forLanguageTag(System.getProperty("user.language", "en")
                + (script.isEmpty() ? "" : "-" + script)
                + (country.isEmpty() ? "" : "-" + country));
    }
}
