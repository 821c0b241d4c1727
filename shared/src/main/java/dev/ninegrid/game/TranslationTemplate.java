package dev.ninegrid.game;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A sentence with numbered holes, and its translation.
 *
 * <pre>
 * {0}       a name, which stays as it is and holds no sentence's end
 * {0:n}     a number
 * {0:any}   what somebody wrote, which stays as it is and may be several sentences
 * {0:tr}    more text, which is translated in turn
 * </pre>
 *
 * The translation names a hole by its number alone. A hole ends where the words after it first come, so matching never
 * goes back, and takes linear time whatever a server sends.
 */
public final class TranslationTemplate {
    private static final Pattern HOLE = Pattern.compile("\\{(\\d)(?::(n|any|tr))?}");

    private static final Pattern NUMBER = Pattern.compile("[-+]?\\d[\\d.,]*+");

    private record Placeholder(int number, String kind) {
        boolean takes(String text) {
            return switch (kind) {
                case "n" -> NUMBER.matcher(text).matches();
                case "any" -> true;
                default -> !text.isEmpty() && endOfSentence(text, 0) == text.length();
            };
        }
    }

    /** The words before, between and after the holes. */
    private final List<String> words = new ArrayList<>();

    private final List<Placeholder> placeholders = new ArrayList<>();
    private final String translation;

    /** Give it only what {@link #problemWith} passes. */
    public TranslationTemplate(String original, String translation) {
        this.translation = translation;
        Matcher hole = HOLE.matcher(original);
        int from = 0;
        while (hole.find()) {
            words.add(original.substring(from, hole.start()));
            placeholders.add(
                    new Placeholder(Integer.parseInt(hole.group(1)), hole.group(2) == null ? "name" : hole.group(2)));
            from = hole.end();
        }
        words.add(original.substring(from));
    }

    /** A hole that was used twice would let nested templates multiply a text. */
    public static Optional<String> problemWith(String original, String translation) {
        List<String> given = holesIn(original);
        return given.equals(holesIn(translation)) && Set.copyOf(given).size() == given.size()
                ? Optional.empty()
                : Optional.of(
                        "has other holes than its translation. Put each of {0} to {9} once in both, or in neither.");
    }

    private static List<String> holesIn(String text) {
        return HOLE.matcher(text).results().map(hole -> hole.group(1)).sorted().toList();
    }

    /** Where the space after the sentence at {@code from} is, or the text's length. */
    public static int endOfSentence(String text, int from) {
        for (int i = from + 1; i < text.length(); i++) {
            if (text.charAt(i) == ' ' && ".?!".indexOf(text.charAt(i - 1)) >= 0) {
                return i;
            }
        }
        return text.length();
    }

    /** Of two templates that fit, the one that says more is right. */
    public int fixedLength() {
        return words.stream().mapToInt(String::length).sum();
    }

    /** The translation, if the text fits. {@code inner} translates what a {@code tr} hole holds. */
    public Optional<String> translate(String text, UnaryOperator<String> inner) {
        String last = words.get(placeholders.size());
        if (placeholders.isEmpty() || !text.startsWith(words.get(0)) || !text.endsWith(last)) {
            return text.equals(last) && placeholders.isEmpty() ? Optional.of(translation) : Optional.empty();
        }
        var held = new String[10];
        int from = words.get(0).length();
        for (int i = 0; i < placeholders.size(); i++) {
            String after = words.get(i + 1);
            int to = i == placeholders.size() - 1 ? text.length() - last.length() : text.indexOf(after, from);
            if (to < from || !placeholders.get(i).takes(text.substring(from, to))) {
                return Optional.empty();
            }
            held[placeholders.get(i).number()] = text.substring(from, to);
            from = to + after.length();
        }
        for (Placeholder placeholder : placeholders) {
            if (placeholder.kind().equals("tr")) {
                held[placeholder.number()] = inner.apply(held[placeholder.number()]);
            }
        }
        return Optional.of(HOLE.matcher(translation)
                .replaceAll(hole -> Matcher.quoteReplacement(held[Integer.parseInt(hole.group(1))])));
    }
}
