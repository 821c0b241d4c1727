package dev.ninegrid.text;

import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads the placeholders of a message's template or translation. They are a subset of {@link java.util.Formatter}'s:
 * {@code %s}, {@code %d}, {@code %x} and {@code %f} with flags, width and precision, an index as in {@code %2$s}, and
 * {@code %%}.
 */
public final class MessageTemplate {
    private static final Pattern PLACEHOLDER = Pattern.compile("%(?:([1-9])\\$)?([-+,0]*\\d*(?:\\.\\d)?[sdfx])|%%");

    private MessageTemplate() {}

    /** The format of each argument that the template uses, by the argument's index from 0. */
    public static SortedMap<Integer, String> formatsOf(String template) {
        var formats = new TreeMap<Integer, String>();
        replace(template, (index, format) -> {
            formats.putIfAbsent(index, format);
            return "";
        });
        return formats;
    }

    /** Puts in arguments that are formatted already. There must be one for each placeholder. */
    public static String fill(String template, List<String> arguments) {
        return replace(template, (index, format) -> arguments.get(index));
    }

    private static String replace(String template, BiFunction<Integer, String, String> replacement) {
        var text = new StringBuilder();
        int next = 0;
        int end = 0;
        for (Matcher found = PLACEHOLDER.matcher(template); found.find(); end = found.end()) {
            text.append(template, end, found.start());
            if (found.group(2) == null) {
                text.append('%');
            } else {
                int index = found.group(1) == null ? next++ : Integer.parseInt(found.group(1)) - 1;
                text.append(replacement.apply(index, "%" + found.group(2)));
            }
        }
        return text.append(template, end, template.length()).toString();
    }
}
