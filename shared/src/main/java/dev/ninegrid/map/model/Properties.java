package dev.ninegrid.map.model;

import java.util.HashMap;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Custom properties by {@link Text#key}, over those that a template or a tile passes on. */
public record Properties(Map<String, Value> own, @Nullable Properties inherited) {
    public static final Properties NONE = new Properties(Map.of(), null);

    /** Tiled's types. An enum is a string or an int, as it is stored. */
    public enum Type {
        STRING,
        INT,
        FLOAT,
        BOOL,
        COLOR,
        FILE,
        OBJECT,
        CLASS,
        LIST
    }

    /**
     * A property as it was written, and where.
     *
     * @param typeName the name of its class or enum, if it has one
     * @param text for the engine's own conventions: stripped, cut after {@link Limits#NAME_LENGTH} characters, an enum's
     *     name however it is stored, and empty for a class or a list
     * @param whole for a game's rules: all of it, as stored. A list has its length here, and a class its name
     * @param members a class's members, a list's items by their indexes, or the "name" of an enum stored as a number
     */
    public record Value(
            String name, Type type, String typeName, String text, String whole, Properties members, String place) {
        public Value(String name, String text, String place) {
            this(name, Type.STRING, "", text, text, NONE, place);
        }

        public BadMapException isNot(String expected) {
            return new BadMapException(
                    place,
                    "property " + Text.quote(name) + " is " + Text.quote(text) + ". Set it to " + expected + ".");
        }

        private boolean isTrue() {
            return switch (Text.key(type == Type.INT ? whole : text)) {
                case "true", "yes", "1" -> true;
                case "false", "no", "0" -> false;
                default -> throw isNot("true or false");
            };
        }

        public double tiles(double least, double most) {
            String expected = "a number of tiles from " + least + " to " + most;
            try {
                double number = Double.parseDouble(text);
                if (number >= least && number <= most) {
                    return number;
                }
                throw isNot(expected);
            } catch (NumberFormatException e) {
                throw isNot(expected);
            }
        }
    }

    /** Properties that no file holds, by their names. */
    public static Properties of(Map<String, String> texts) {
        Map<String, Value> values = new HashMap<>();
        texts.forEach((name, text) -> values.put(Text.key(name), new Value(name, text, "")));
        return new Properties(values, null);
    }

    /** A blank property counts as absent. A dot leads to a class's member or a list's item, as in "drops.0.item". */
    public @Nullable Value get(String key) {
        Value value = find(key);
        return value == null || value.text().isBlank() ? null : value;
    }

    /** Finds a blank property too. A name that itself holds a dot comes before a member. */
    public @Nullable Value find(String key) {
        Value value = named(key);
        for (int dot = key.indexOf('.'); value == null && dot >= 0; dot = key.indexOf('.', dot + 1)) {
            Value holder = named(key.substring(0, dot));
            value = holder == null ? null : holder.members().find(key.substring(dot + 1));
        }
        return value;
    }

    private @Nullable Value named(String key) {
        Value value = own.get(key);
        return value != null || inherited == null ? value : inherited.named(key);
    }

    /** The properties that count, own or inherited, by key. Blank ones are among them, and members are not. */
    public SortedMap<String, Value> effective() {
        SortedMap<String, Value> all = inherited == null ? new TreeMap<>() : inherited.effective();
        all.putAll(own);
        return all;
    }

    /** What rules get: every value whole, by the key that {@link #get} takes. An unmodifiable view. */
    public Map<String, String> texts() {
        return new PropertyTexts(this);
    }

    public boolean flag(String key, boolean otherwise) {
        Value value = get(key);
        return value == null ? otherwise : value.isTrue();
    }

    public Properties over(Properties base) {
        if (base.own.isEmpty() && base.inherited == null) {
            return this;
        }
        return own.isEmpty() && inherited == null
                ? base
                : new Properties(own, inherited == null ? base : inherited.over(base));
    }
}
