package dev.ninegrid.fx.widget;

import dev.ninegrid.fx.platform.SystemFonts;
import dev.ninegrid.text.UntrustedText;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Splits a player's text into runs that JavaFX renders correctly when each is a separate Text in a TextFlow. */
public final class TextRunSplitter {
    /** No script stacks more combining marks than this, and a taller stack would cover the lines above. */
    private static final Pattern STACKED_MARKS = Pattern.compile("(\\p{M}{6})\\p{M}+");

    private static final String SYMBOL = "(?<symbol>(?=[\\p{So}\\x{1F000}-\\x{1FAFF}])\\X)";
    private static final Pattern LEFT_TO_RIGHT_PIECE = Pattern.compile(SYMBOL + "|[^\\p{So}\\x{1F000}-\\x{1FAFF}]+");

    /** Where one right-to-left Text needs two fonts, as for Hebrew and a comma, JavaFX on Linux swaps their parts. */
    private static final Pattern RIGHT_TO_LEFT_PIECE = Pattern.compile(SYMBOL + "|[\\p{L}\\p{M}\\u200C\\u200D]+|\\X");

    private static final Pattern MODIFIERS = Pattern.compile("[\\p{Cf}\\p{M}\\x{1F3FB}-\\x{1F3FF}]");
    private static final int FLAG_LETTER_A = 0x1F1E6;
    private static final int FLAG_LETTER_Z = 0x1F1FF;

    private TextRunSplitter() {}

    /** The displayed text differs from the original only where the original cannot be drawn. */
    public record TextRun(String shown, String original) {}

    public static List<TextRun> split(String text) {
        String isolated = UntrustedText.isolated(text);
        Matcher next = (isolated.equals(text) ? LEFT_TO_RIGHT_PIECE : RIGHT_TO_LEFT_PIECE).matcher(isolated);
        var pieces = new ArrayList<TextRun>();
        while (next.find()) {
            String meant = next.group();
            boolean undrawable =
                    next.group("symbol") != null && !meant.codePoints().allMatch(SystemFonts::canDraw);
            pieces.add(new TextRun(
                    undrawable
                            ? spelledOut(meant)
                            : STACKED_MARKS.matcher(meant).replaceAll("$1"),
                    meant));
        }
        return pieces;
    }

    private static String spelledOut(String emoji) {
        return MODIFIERS
                .matcher(emoji)
                .replaceAll("")
                .codePoints()
                .mapToObj(TextRunSplitter::nameOf)
                .collect(Collectors.joining());
    }

    private static String nameOf(int symbol) {
        if (symbol >= FLAG_LETTER_A && symbol <= FLAG_LETTER_Z) {
            return Character.toString('A' + symbol - FLAG_LETTER_A);
        }
        return SystemFonts.canDraw(symbol)
                ? Character.toString(symbol)
                : "("
                        + Objects.requireNonNullElse(Character.getName(symbol), "emoji")
                                .toLowerCase(Locale.ROOT) + ")";
    }
}
