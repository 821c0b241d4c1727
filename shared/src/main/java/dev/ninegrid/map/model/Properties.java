package dev.ninegrid.map.model;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Custom properties by {@link Text#key}, over those that a template or a tile passes on. */
public record Properties(Map<String, Value> own, @Nullable Properties inherited) {
    public static final Properties NONE = new Properties(Map.of(), null);

    /** A property as it was written, and where. */
    public record Value(String name, String text, String place) {
        public BadMapException isNot(String expected) {
            return new BadMapException(
                    place,
                    "property " + Text.quote(name) + " is " + Text.quote(text) + ". Set it to " + expected + ".");
        }

        private boolean isTrue() {
            return switch (Text.key(text)) {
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

    /** A blank property counts as absent. */
    public @Nullable Value get(String key) {
        Value value = own.get(key);
        if (value != null) {
            return value.text().isBlank() ? null : value;
        }
        return inherited == null ? null : inherited.get(key);
    }

    public boolean flag(String key, boolean otherwise) {
        Value value = get(key);
        return value == null ? otherwise : value.isTrue();
    }

    public Properties over(Properties base) {
        return own.isEmpty() && inherited == null
                ? base
                : new Properties(own, inherited == null ? base : inherited.over(base));
    }
}
