package dev.ninegrid.map.model;

import dev.ninegrid.text.UserMessage;
import java.util.Locale;
import java.util.regex.Pattern;

/** Normalizes names in a map for comparison, and formats a map's text for messages. */
public final class MapText {
    private static final int QUOTED_LENGTH = 200;
    private static final Pattern SEPARATORS = Pattern.compile("[\\h\\v_-]+");
    private static final Pattern CONTROLS = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]");

    private MapText() {}

    /** Returns a key that ignores case and separators, so it is the same for "Dest Map", "dest_map" and "destMap". */
    public static String key(String name) {
        return SEPARATORS.matcher(name).replaceAll("").toLowerCase(Locale.ROOT);
    }

    public static String quote(String value) {
        return quoteInMessage(value).english();
    }

    /** As {@link #quote}, with quotation marks that follow the language of the message. */
    public static UserMessage quoteInMessage(String value) {
        return UserMessage.of(
                "'%s'", value.length() > QUOTED_LENGTH ? value.substring(0, QUOTED_LENGTH) + "..." : value);
    }

    /** Replaces control characters, which a terminal or a log viewer would interpret. */
    public static String printable(String text) {
        return CONTROLS.matcher(text).replaceAll("?");
    }

    public static String count(long number) {
        return String.format(Locale.ROOT, "%,d", number);
    }
}
