package dev.ninegrid.game;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A sentence with numbered placeholders, and its translation.
 *
 * <pre>
 * {0}       a name, which stays as it is and is at most one sentence
 * {0:n}     a number
 * {0:any}   what somebody wrote, which stays as it is and may be several sentences
 * {0:tr}    more text, which is translated in turn
 * </pre>
 *
 * The translation names a placeholder by its number alone. A placeholder ends at the first occurrence of the words that
 * follow it, so matching never backtracks, and takes linear time whatever a server sends.
 */
public final class TranslationTemplate {
    private static final Pattern PLACEHOLDER = Pattern.compile("\\{(\\d)(?::(n|any|tr))?}");

    private static final Pattern NUMBER = Pattern.compile("[-+]?\\d[\\d.,]*+");

    private record Placeholder(int number, String kind) {
        boolean accepts(String text) {
            return switch (kind) {
                case "n" -> NUMBER.matcher(text).matches();
                case "any" -> true;
                default -> !text.isEmpty() && endOfSentence(text, 0) == text.length();
            };
        }
    }

    /** The words before, between and after the placeholders. */
    private final List<String> words = new ArrayList<>();

    private final List<Placeholder> placeholders = new ArrayList<>();
    private final String translation;

    /** The pair must have passed {@link #problemWith}. */
    public TranslationTemplate(String original, String translation) {
        this.translation = translation;
        Matcher placeholder = PLACEHOLDER.matcher(original);
        int from = 0;
        while (placeholder.find()) {
            words.add(original.substring(from, placeholder.start()));
            placeholders.add(new Placeholder(
                    Integer.parseInt(placeholder.group(1)),
                    placeholder.group(2) == null ? "name" : placeholder.group(2)));
            from = placeholder.end();
        }
        words.add(original.substring(from));
    }

    /**
     * Checks that both have the same placeholders, once each. A repeated one would let nested templates blow up a text.
     */
    public static Optional<String> problemWith(String original, String translation) {
        List<String> given = placeholdersIn(original);
        return given.equals(placeholdersIn(translation)) && Set.copyOf(given).size() == given.size()
                ? Optional.empty()
                : Optional.of(
                        "has other holes than its translation. Put each of {0} to {9} once in both, or in neither.");
    }

    private static List<String> placeholdersIn(String text) {
        return PLACEHOLDER
                .matcher(text)
                .results()
                .map(placeholder -> placeholder.group(1))
                .sorted()
                .toList();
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

    /** The length without placeholders. Of two templates that match a text, the longer one wins. */
    public int fixedLength() {
        return words.stream().mapToInt(String::length).sum();
    }

    /** The translation, if the text matches. {@code inner} translates what a {@code tr} placeholder holds. */
    public Optional<String> translate(String text, UnaryOperator<String> inner) {
        String last = words.get(placeholders.size());
        if (placeholders.isEmpty() || !text.startsWith(words.get(0)) || !text.endsWith(last)) {
            return text.equals(last) && placeholders.isEmpty() ? Optional.of(translation) : Optional.empty();
        }
        var arguments = new String[10];
        int from = words.get(0).length();
        for (int i = 0; i < placeholders.size(); i++) {
            String after = words.get(i + 1);
            int to = i == placeholders.size() - 1 ? text.length() - last.length() : text.indexOf(after, from);
            if (to < from || !placeholders.get(i).accepts(text.substring(from, to))) {
                return Optional.empty();
            }
            arguments[placeholders.get(i).number()] = text.substring(from, to);
            from = to + after.length();
        }
        for (Placeholder placeholder : placeholders) {
            if (placeholder.kind().equals("tr")) {
                arguments[placeholder.number()] = inner.apply(arguments[placeholder.number()]);
            }
        }
        return Optional.of(PLACEHOLDER
                .matcher(translation)
                .replaceAll(
                        placeholder -> Matcher.quoteReplacement(arguments[Integer.parseInt(placeholder.group(1))])));
    }
}
