package dev.ninegrid.server.saving;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Typed access to the key-value data of a database row: one game's part of a player's data, or all of a unit's or a
 * zone's.
 *
 * <p>Keys have the form {@code SECTION.NAME}. A player's keys are prefixed with the game's id and a dot. Whatever is
 * not overwritten is preserved, including other games' keys and values that cannot be read.
 */
public final class SavedData {
    /** Entries by name, each of one type. */
    public record Section<T>(String name, Function<String, Optional<T>> decode, Function<T, String> encode) {}

    /** Each value is prefixed with a letter for its type. */
    public static final Section<Object> ATTRIBUTES =
            new Section<>("attribute", SavedData::decodeValue, SavedData::encodeValue);

    public static final Section<Integer> ITEMS = new Section<>(
            "item",
            text -> text.matches("[0-9]{1,9}") ? Optional.of(Integer.valueOf(text)) : Optional.empty(),
            String::valueOf);

    /** The items in a player's own storage. */
    public static final Section<Integer> STORED_ITEMS = new Section<>("stored", ITEMS.decode(), ITEMS.encode());

    /** When each timer ends, in milliseconds since 1970. */
    public static final Section<Long> TIMERS = numbers("timer");

    public static final Section<Long> COOLDOWNS = numbers("cooldown");

    /** The mail that the player has received and whose handlers have not succeeded yet, keyed by its order. */
    public static final Section<String> INBOX = new Section<>("inbox", Optional::of, text -> text);

    /** For each saved kind, which units a zone's {@code ZoneStarted} has spawned. */
    public static final Section<String> STARTING_UNITS = new Section<>("starting_units", Optional::of, text -> text);

    /** Which of the map's objects have spawned saved units. */
    public static final Section<String> SPAWN_POINTS = new Section<>("spawn_point", Optional::of, text -> text);

    private final String prefix;
    private final Map<String, String> data;

    private SavedData(String prefix, Map<String, String> data) {
        this.prefix = prefix;
        this.data = new HashMap<>(data);
    }

    /** Copies a player's data, for reading and writing one game's part. */
    public static SavedData ofPlayer(String game, Map<String, String> data) {
        return new SavedData(game + ".", data);
    }

    /** Copies a unit's or a zone's data. */
    public static SavedData of(Map<String, String> data) {
        return new SavedData("", data);
    }

    public static String keyOf(String game, String attribute) {
        return game + "." + ATTRIBUTES.name() + "." + attribute;
    }

    private static Section<Long> numbers(String name) {
        return new Section<>(
                name,
                text -> text.matches("[0-9]{1,18}") ? Optional.of(Long.valueOf(text)) : Optional.empty(),
                String::valueOf);
    }

    public <T> Map<String, T> get(Section<T> section) {
        String start = prefix + section.name() + ".";
        var found = new TreeMap<String, T>();
        data.forEach((key, text) -> {
            if (key.startsWith(start)) {
                section.decode().apply(text).ifPresent(value -> found.put(key.substring(start.length()), value));
            }
        });
        return found;
    }

    /** Replaces the section's entries. */
    public <T> void put(Section<T> section, Map<String, ? extends T> entries) {
        String start = prefix + section.name() + ".";
        data.entrySet()
                .removeIf(entry -> entry.getKey().startsWith(start)
                        && !entries.containsKey(entry.getKey().substring(start.length()))
                        && section.decode().apply(entry.getValue()).isPresent());
        entries.forEach((name, value) -> data.put(start + name, section.encode().apply(value)));
    }

    public Optional<String> get(String key) {
        return Optional.ofNullable(data.get(prefix + key));
    }

    /** A null value removes the key. */
    public void put(String key, @Nullable Object value) {
        data.compute(prefix + key, (same, before) -> value == null ? null : value.toString());
    }

    public void putForAllGames(String key, Object value) {
        data.put(key, value.toString());
    }

    /** All the data, including other games' keys. */
    public Map<String, String> toMap() {
        return Map.copyOf(data);
    }

    public static String encodeValue(Object value) {
        return (value instanceof Integer ? "i" : value instanceof Double ? "d" : value instanceof Boolean ? "f" : "t")
                + value;
    }

    public static Optional<Object> decodeValue(String stored) {
        String text = stored.isEmpty() ? "" : stored.substring(1);
        try {
            return switch (stored.isEmpty() ? ' ' : stored.charAt(0)) {
                case 'i' -> Optional.of(Integer.valueOf(text));
                case 'd' ->
                    Optional.<Object>of(Double.valueOf(text)).filter(number -> Double.isFinite((Double) number));
                case 'f' -> Optional.of(Boolean.valueOf(text));
                case 't' -> Optional.of(text);
                default -> Optional.empty();
            };
        } catch (NumberFormatException edited) {
            return Optional.empty();
        }
    }
}
