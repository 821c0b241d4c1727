package dev.ninegrid.server.saving;

import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;

/**
 * How one game's attributes and items lie in a player's saved data: under {@code GAME.attribute.NAME}, with a letter
 * for the type before the value, and under {@code GAME.item.NAME}. Other games' keys are left alone.
 */
public record GameSave(String game) {
    public String keyOf(String attribute) {
        return game + ".attribute." + attribute;
    }

    private String itemPrefix() {
        return game + ".item.";
    }

    public Map<String, Object> attributesIn(Map<String, String> data) {
        return under(keyOf(""), data, GameSave::decode);
    }

    public Map<String, Integer> itemsIn(Map<String, String> data) {
        return under(
                itemPrefix(),
                data,
                text -> text.matches("[0-9]{1,9}") ? Optional.of(Integer.valueOf(text)) : Optional.empty());
    }

    private static <T> Map<String, T> under(
            String prefix, Map<String, String> data, Function<String, Optional<T>> decode) {
        var found = new TreeMap<String, T>();
        data.forEach((key, text) -> {
            if (key.startsWith(prefix)) {
                decode.apply(text).ifPresent(value -> found.put(key.substring(prefix.length()), value));
            }
        });
        return found;
    }

    /** An attribute that is not given keeps what it has, since the rules may know it again some day. */
    public void write(Map<String, String> data, Map<String, Object> attributes, Map<String, Integer> items) {
        attributes.forEach((name, value) -> data.put(keyOf(name), encode(value)));
        data.keySet().removeIf(key -> key.startsWith(itemPrefix()));
        items.forEach((name, count) -> data.put(itemPrefix() + name, count.toString()));
    }

    private static String encode(Object value) {
        return (value instanceof Integer ? "i" : value instanceof Double ? "d" : value instanceof Boolean ? "f" : "t")
                + value;
    }

    public static Optional<Object> decode(String stored) {
        String text = stored.isEmpty() ? "" : stored.substring(1);
        try {
            return switch (stored.isEmpty() ? ' ' : stored.charAt(0)) {
                case 'i' -> Optional.of(Integer.valueOf(text));
                case 'd' -> Optional.of(Double.valueOf(text));
                case 'f' -> Optional.of(Boolean.valueOf(text));
                case 't' -> Optional.of(text);
                default -> Optional.empty();
            };
        } catch (NumberFormatException edited) {
            return Optional.empty();
        }
    }
}
