package dev.ninegrid.fx.language;

import java.util.List;

/** Joins sentences that may be in different languages. */
final class SentenceJoiner {
    /** Chinese full stop, exclamation mark and question mark, whose glyphs include the space that follows them. */
    private static final String FULL_WIDTH_ENDS = "\u3002\uff01\uff1f";

    private SentenceJoiner() {}

    static String join(List<String> sentences) {
        var text = new StringBuilder();
        for (String sentence : sentences) {
            if (!text.isEmpty() && FULL_WIDTH_ENDS.indexOf(text.charAt(text.length() - 1)) < 0) {
                text.append(' ');
            }
            text.append(sentence);
        }
        return text.toString();
    }
}
