package dev.ninegrid.fx.language;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * An English sentence with numbered holes, and its translation.
 *
 * <pre>
 * {0}       a name, which stays as it is and holds no sentence's end
 * {0:n}     a number
 * {0:any}   what somebody wrote, which stays as it is and may be several sentences
 * {0:tr}    more English, which is translated in turn
 * </pre>
 *
 * The translation names a hole by its number alone. A hole ends where the words after it first come, so matching never
 * goes back, and takes linear time whatever a server sends.
 */
final class Template {
    static final Pattern HOLE = Pattern.compile("\\{(\\d)(?::(n|any|tr))?}");

    private static final Pattern NUMBER = Pattern.compile("[-+]?\\d[\\d.,]*+");

    private record Hole(int number, String kind) {
        boolean takes(String text) {
            return switch (kind) {
                case "n" -> NUMBER.matcher(text).matches();
                case "any" -> true;
                default -> !text.isEmpty() && Interpreter.endOfSentence(text, 0) == text.length();
            };
        }
    }

    /** The words before, between and after the holes. */
    private final List<String> words = new ArrayList<>();

    private final List<Hole> holes = new ArrayList<>();
    private final String translation;

    Template(String english, String translation) {
        this.translation = translation;
        Matcher hole = HOLE.matcher(english);
        int from = 0;
        while (hole.find()) {
            words.add(english.substring(from, hole.start()));
            holes.add(new Hole(Integer.parseInt(hole.group(1)), hole.group(2) == null ? "name" : hole.group(2)));
            from = hole.end();
        }
        words.add(english.substring(from));
    }

    /** Of two templates that fit, the one that says more is right. */
    int fixedLength() {
        return words.stream().mapToInt(String::length).sum();
    }

    /** The translation, if the text fits. {@code inner} translates what a {@code tr} hole holds. */
    Optional<String> translate(String text, UnaryOperator<String> inner) {
        String last = words.get(holes.size());
        if (holes.isEmpty() || !text.startsWith(words.get(0)) || !text.endsWith(last)) {
            return text.equals(last) && holes.isEmpty() ? Optional.of(translation) : Optional.empty();
        }
        var held = new String[10];
        int from = words.get(0).length();
        for (int i = 0; i < holes.size(); i++) {
            String after = words.get(i + 1);
            int to = i == holes.size() - 1 ? text.length() - last.length() : text.indexOf(after, from);
            if (to < from || !holes.get(i).takes(text.substring(from, to))) {
                return Optional.empty();
            }
            held[holes.get(i).number()] = text.substring(from, to);
            from = to + after.length();
        }
        for (Hole hole : holes) {
            if (hole.kind().equals("tr")) {
                held[hole.number()] = inner.apply(held[hole.number()]);
            }
        }
        return Optional.of(HOLE.matcher(translation)
                .replaceAll(hole -> Matcher.quoteReplacement(held[Integer.parseInt(hole.group(1))])));
    }
}
