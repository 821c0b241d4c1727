package dev.ninegrid.map.read;

import dev.ninegrid.map.model.BadMapException;
import dev.ninegrid.map.model.MapLimits;
import dev.ninegrid.map.model.MapText;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An element of a TMX, TSX or TX file, or its equivalent in JSON. It records its position in the file for error
 * messages.
 */
final class TmxElement {
    /** A file by its key, and by its name in messages. */
    record SourceFile(String key, String shown) {}

    private static final Set<String> UNLIMITED = Set.of("points", "data", "value", "text");

    final SourceFile file;
    final Map<String, String> attributes = new HashMap<>(4);
    final List<TmxElement> children = new ArrayList<>(0);
    String name;
    CharSequence text = "";
    private final String where;

    TmxElement(SourceFile file, String where, String name) {
        this.file = file;
        this.where = where;
        this.name = name;
    }

    void set(String attribute, String value) {
        attributes.put(attribute, UNLIMITED.contains(attribute) ? value : shorten(value));
    }

    /**
     * Truncates a value. A template or a group passes its text on to many objects, and no text that the engine uses is
     * longer than a path.
     */
    static String shorten(String value) {
        return value.length() > MapLimits.NAME_LENGTH ? value.substring(0, MapLimits.NAME_LENGTH + 1) : value;
    }

    TmxElement add(String childName) {
        var child = new TmxElement(file, where, childName);
        children.add(child);
        return child;
    }

    String place() {
        return file.shown() + ", " + where;
    }

    BadMapException error(String causeAndRemedy) {
        return new BadMapException(place(), causeAndRemedy);
    }

    BadMapException isNot(String attribute, String expected) {
        String found = has(attribute) ? " is " + MapText.quote(string(attribute)) : " is missing";
        return error("the " + name + "'s " + attribute + found + ". It must be " + expected + ".");
    }

    @Nullable
    TmxElement child(String childName) {
        for (TmxElement child : children) {
            if (child.name.equals(childName)) {
                return child;
            }
        }
        return null;
    }

    List<TmxElement> all(String childName) {
        return children.stream().filter(child -> child.name.equals(childName)).toList();
    }

    boolean has(String attribute) {
        return !string(attribute).isBlank();
    }

    String string(String attribute) {
        return attributes.getOrDefault(attribute, "");
    }

    /** One of a set of words, the first of which is the default. */
    String word(String attribute, String... words) {
        String word = has(attribute) ? string(attribute).strip().toLowerCase(Locale.ROOT) : words[0];
        if (!List.of(words).contains(word)) {
            throw isNot(attribute, "one of " + String.join(", ", words));
        }
        return word;
    }

    boolean flag(String attribute, boolean otherwise) {
        if (!has(attribute)) {
            return otherwise;
        }
        String word = word(attribute, "1", "0", "true", "false");
        return word.equals("1") || word.equals("true");
    }

    /** A coordinate, a size in pixels or an angle. */
    double number(String attribute, double otherwise) {
        if (!has(attribute)) {
            return otherwise;
        }
        double value = parse(string(attribute));
        if (Double.isNaN(value) || Math.abs(value) > MapLimits.FARTHEST_PIXEL) {
            throw isNot(
                    attribute, "a number such as 12.5, within " + MapText.count(MapLimits.FARTHEST_PIXEL) + " of zero");
        }
        return value;
    }

    long whole(String attribute, long least, long most) {
        double value = parse(string(attribute));
        if (value != Math.rint(value) || value < (double) least || value > (double) most) {
            throw isNot(attribute, "a whole number from " + MapText.count(least) + " to " + MapText.count(most));
        }
        return (long) value;
    }

    int integer(String attribute, int least, int most) {
        return (int) whole(attribute, least, most);
    }

    int integer(String attribute, int least, int most, int otherwise) {
        return has(attribute) ? integer(attribute, least, most) : otherwise;
    }

    /** As ARGB. */
    int colour(String attribute, int otherwise) {
        if (!has(attribute)) {
            return otherwise;
        }
        String digits = string(attribute).strip().replaceFirst("^#", "");
        if (!digits.matches("\\p{XDigit}{6}|\\p{XDigit}{8}")) {
            throw isNot(attribute, "a colour, #RRGGBB or #AARRGGBB");
        }
        return Integer.parseUnsignedInt(digits, 16) | (digits.length() == 6 ? 0xFF00_0000 : 0);
    }

    /** Tiled 1.9 wrote "class" where all other versions write "type". */
    String type() {
        return has("type") ? string("type") : string("class");
    }

    /** Returns NaN if the text is not a number. */
    static double parse(String text) {
        try {
            return text.length() > 64 ? Double.NaN : Double.parseDouble(text);
        } catch (NumberFormatException e) {
            return Double.NaN;
        }
    }
}
