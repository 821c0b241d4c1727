package dev.ninegrid.map.model;

import java.util.HashMap;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Tiled's custom properties, keyed by {@link MapText#key}. They override those inherited from a template, a tile or a
 * class.
 */
public record CustomProperties(
        Map<String, Property> own, @Nullable CustomProperties inherited) {
    public static final CustomProperties NONE = new CustomProperties(Map.of(), null);

    /** Tiled's property types. An enum is a string or an int, as it is stored. */
    public enum PropertyType {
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
     * A property as it was written, with its place in the file for error messages.
     *
     * @param typeName the name of its class or enum, if it has one
     * @param text for the engine's own conventions: stripped, cut after {@link MapLimits#NAME_LENGTH} characters, an
     *     enum's name however it is stored, and empty for a class or a list
     * @param whole for a game's rules: all of it, as stored. A list has its length here, and a class its name
     * @param members a class's members, a list's items by their indexes, or the "name" of an enum stored as a number
     */
    public record Property(
            String name,
            PropertyType type,
            String typeName,
            String text,
            String whole,
            CustomProperties members,
            String place) {
        public Property(String name, String text, String place) {
            this(name, PropertyType.STRING, "", text, text, NONE, place);
        }

        public BadMapException isNot(String expected) {
            return new BadMapException(
                    place,
                    "property " + MapText.quote(name) + " is " + MapText.quote(text) + ". Set it to " + expected + ".");
        }

        private boolean isTrue() {
            return switch (MapText.key(type == PropertyType.INT ? whole : text)) {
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

    /** Creates properties that do not come from a file, from their names and values. */
    public static CustomProperties of(Map<String, String> texts) {
        Map<String, Property> values = new HashMap<>();
        texts.forEach((name, text) -> values.put(MapText.key(name), new Property(name, text, "")));
        return new CustomProperties(values, null);
    }

    /** A blank property counts as absent. A dot leads to a class's member or a list's item, as in "drops.0.item". */
    public @Nullable Property get(String key) {
        Property value = find(key);
        return value == null || value.text().isBlank() ? null : value;
    }

    /** Finds a blank property too. A name that itself holds a dot comes before a member. */
    public @Nullable Property find(String key) {
        Property value = named(key);
        for (int dot = key.indexOf('.'); value == null && dot >= 0; dot = key.indexOf('.', dot + 1)) {
            Property holder = named(key.substring(0, dot));
            value = holder == null ? null : holder.members().find(key.substring(dot + 1));
        }
        return value;
    }

    private @Nullable Property named(String key) {
        Property value = own.get(key);
        return value != null || inherited == null ? value : inherited.named(key);
    }

    /** The effective properties by key, both own and inherited. Blank ones are included, and class members are not. */
    public SortedMap<String, Property> effective() {
        SortedMap<String, Property> all = inherited == null ? new TreeMap<>() : inherited.effective();
        all.putAll(own);
        return all;
    }

    /** The view that game rules get: every value in full, by the key that {@link #get} takes. Unmodifiable. */
    public Map<String, String> texts() {
        return new FlatPropertyMap(this);
    }

    public boolean flag(String key, boolean otherwise) {
        Property value = get(key);
        return value == null ? otherwise : value.isTrue();
    }

    public CustomProperties over(CustomProperties base) {
        if (base.own.isEmpty() && base.inherited == null) {
            return this;
        }
        return own.isEmpty() && inherited == null
                ? base
                : new CustomProperties(own, inherited == null ? base : inherited.over(base));
    }
}
