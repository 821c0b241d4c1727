package dev.ninegrid.text;

import java.text.Bidi;
import java.text.Normalizer;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Validation and cleaning of names and other text that players type. Clients apply it for immediate feedback, and the
 * server enforces it.
 */
public final class UntrustedText {
    public static final int MAX_NAME_LENGTH = 24;

    public static final int MIN_PASSWORD_LENGTH = 8;
    public static final int MAX_PASSWORD_LENGTH = 256;
    private static final int EXCERPT_LENGTH = 40;
    private static final Pattern BREAKS = Pattern.compile("[\\t\\v]");

    // Controls could drive a terminal, and direction overrides could reorder the text around a name.
    private static final Pattern UNPRINTABLE =
            Pattern.compile("[\\p{Cc}\\p{Cs}\\u202A-\\u202E\\u2066-\\u206F\\u200B\\uFEFF\\uFFF9-\\uFFFB]");
    private static final Pattern NO_BREAK_SPACES = Pattern.compile("[\\u00A0\\u2007\\u202F]");
    private static final Pattern VISIBLE = Pattern.compile("[\\p{L}\\p{N}\\p{P}\\p{S}]");

    // Joiners, variation selectors and the fillers that are letters or symbols with no ink.
    private static final Pattern INVISIBLE = Pattern.compile(
            "[\\p{Cf}\\u034F\\u115F\\u1160\\u17B4\\u17B5\\u180B-\\u180F\\u2800\\u3164\\uFE00-\\uFE0F\\uFFA0\\x{E0100}-\\x{E01EF}]");
    private static final Pattern SPACES = Pattern.compile("\\p{Z}+");

    private UntrustedText() {}

    /** The text as one printable line, with no space at either end. */
    public static String clean(String text) {
        return printable(text).strip();
    }

    /** Like {@link #clean}, but keeps the spaces at both ends, for a piece of a line. */
    public static String printable(String text) {
        if (isPrintableAscii(text)) {
            return text;
        }
        String oneLine = BREAKS.matcher(text).replaceAll(" ");
        String shown = UNPRINTABLE.matcher(oneLine).replaceAll("");
        return Normalizer.normalize(NO_BREAK_SPACES.matcher(shown).replaceAll(" "), Normalizer.Form.NFC);
    }

    private static boolean isPrintableAscii(String text) {
        for (int index = 0; index < text.length(); index++) {
            if (text.charAt(index) < ' ' || text.charAt(index) > '~') {
                return false;
            }
        }
        return true;
    }

    /** Wraps right-to-left text in Unicode isolates, so that it cannot reorder the text shown next to it. */
    public static String isolated(String text) {
        return Bidi.requiresBidi(text.toCharArray(), 0, text.length()) ? "\u2068" + text + "\u2069" : text;
    }

    /** The start of the text, cleaned, for quoting in a message. */
    public static String excerpt(String text) {
        String line = clean(text);
        return length(line) <= EXCERPT_LENGTH
                ? line
                : line.substring(0, line.offsetByCodePoints(0, EXCERPT_LENGTH)) + "...";
    }

    /** The error message if a name is invalid. */
    public static Optional<UserMessage> nameProblem(String name) {
        String cleaned = clean(name);
        if (!VISIBLE.matcher(nameKey(cleaned)).find()) {
            return Optional.of(UserMessage.of("The name is empty. Give one of 1 to %s characters.", MAX_NAME_LENGTH));
        }
        return tooLong(UserMessage.of("The name"), cleaned, MAX_NAME_LENGTH);
    }

    /** Two names are the same if their keys are: letter case, Unicode form and invisible characters do not count. */
    public static String nameKey(String name) {
        String plain = Normalizer.normalize(INVISIBLE.matcher(clean(name)).replaceAll(""), Normalizer.Form.NFKC);
        // Folds through upper case, so that a sharp s matches SS and the two forms of sigma match.
        String folded = plain.toLowerCase(Locale.ROOT).toUpperCase(Locale.ROOT).toLowerCase(Locale.ROOT);
        return SPACES.matcher(Normalizer.normalize(folded, Normalizer.Form.NFKC))
                .replaceAll(" ")
                .strip();
    }

    /** The error message if a password is too short or too long. */
    public static Optional<UserMessage> passwordProblem(String password) {
        return length(password) < MIN_PASSWORD_LENGTH
                ? Optional.of(UserMessage.of(
                        "The password is too short. Give one of at least %s characters.", MIN_PASSWORD_LENGTH))
                : tooLong(UserMessage.of("The password"), password, MAX_PASSWORD_LENGTH);
    }

    public static Optional<UserMessage> tooLong(UserMessage what, String text, int limit) {
        int length = length(text);
        return length <= limit
                ? Optional.empty()
                : Optional.of(UserMessage.of("%s has %s characters. Shorten it to %s or fewer.", what, length, limit));
    }

    private static int length(String text) {
        return text.codePointCount(0, text.length());
    }
}
