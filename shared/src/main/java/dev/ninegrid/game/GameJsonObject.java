package dev.ninegrid.game;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import dev.ninegrid.io.StrictJsonReader;
import dev.ninegrid.text.UntrustedText;
import dev.ninegrid.world.Position;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One JSON object of {@code game.json}, with typed access to its keys. Each error names the path of the key. */
final class GameJsonObject {
    private static final int MAX_ENTRIES = 1_000;
    private static final int MAX_NESTING = 16;
    private static final int MAX_TEXT_LENGTH = 500;

    private final JsonObject json;
    private final String path;
    private final boolean strict;
    private final Set<String> known = new TreeSet<>();

    interface ObjectParser<T> {
        T from(GameJsonObject fields) throws GameException;
    }

    interface EntryParser<T> {
        T from(GameJsonObject table, String name) throws GameException;
    }

    /** @param strict whether an unknown key is an error; otherwise it may come from a newer version, and is ignored */
    GameJsonObject(JsonObject json, String path, boolean strict) {
        this.json = json;
        this.path = path;
        this.strict = strict;
    }

    static JsonObject parse(String text) throws GameException {
        var reader = new StrictJsonReader(text);
        reader.setNestingLimit(MAX_NESTING);
        try {
            JsonObject root = reader.nextObject();
            reader.endDocument();
            return root;
        } catch (StrictJsonReader.DuplicateKeyException duplicate) {
            throw new GameException(GameData.FILE + ": " + duplicate.getMessage());
        } catch (IOException | IllegalStateException malformed) {
            throw new GameException(GameData.FILE + " is not a valid JSON object" + reader.nearLine()
                    + ". Check the commas, brackets and double quotes, leave comments out, and save it as UTF-8.");
        }
    }

    GameException invalid(String key, String problem) {
        return new GameException("%s: \"%s%s\" %s".formatted(GameData.FILE, path, UntrustedText.excerpt(key), problem));
    }

    private @Nullable JsonElement element(String key) {
        known.add(key);
        JsonElement element = json.get(key);
        return element == null || element.isJsonNull() ? null : element;
    }

    boolean has(String key) {
        return element(key) != null;
    }

    boolean isText(String key) {
        return element(key) instanceof JsonPrimitive value && value.isString();
    }

    boolean isObject(String key) {
        return element(key) instanceof JsonObject;
    }

    private Optional<JsonPrimitive> primitive(String key, Predicate<JsonPrimitive> fits, String expected)
            throws GameException {
        JsonElement element = element(key);
        if (element == null) {
            return Optional.empty();
        }
        if (element instanceof JsonPrimitive value && fits.test(value)) {
            return Optional.of(value);
        }
        throw invalid(key, "is " + UntrustedText.excerpt(element.toString()) + ". Give " + expected + ".");
    }

    String text(String key, String otherwise) throws GameException {
        return primitive(
                        key,
                        value -> value.isString() && value.getAsString().length() <= MAX_TEXT_LENGTH,
                        "a text in double quotes, of up to " + MAX_TEXT_LENGTH + " characters")
                .map(value -> UntrustedText.clean(value.getAsString()))
                .orElse(otherwise);
    }

    /** Empty if it is absent. */
    String matching(String key, String pattern, String expected) throws GameException {
        return primitive(
                        key,
                        value -> value.isString() && value.getAsString().strip().matches("|" + pattern),
                        expected)
                .map(value -> value.getAsString().strip())
                .orElse("");
    }

    /** The name of an entry of another table; empty if it is absent. */
    String reference(String key, String table, Set<String> names) throws GameException {
        return checked(key, text(key, ""), table, names);
    }

    /** Empty if it is absent. */
    List<String> texts(String key) throws GameException {
        JsonElement element = element(key);
        if (element == null) {
            return List.of();
        }
        if (!(element instanceof JsonArray list && list.asList().stream().allMatch(JsonElement::isJsonPrimitive))) {
            throw invalid(key, "is not a list of names. Put them between [ and ].");
        }
        if (list.size() > MAX_ENTRIES) {
            throw invalid(key, "has more than " + MAX_ENTRIES + " entries. Use fewer.");
        }
        return list.asList().stream()
                .map(name -> UntrustedText.clean(name.getAsString()))
                .toList();
    }

    List<String> references(String key, String table, Set<String> names) throws GameException {
        var found = new ArrayList<String>();
        for (String name : texts(key)) {
            found.add(checked(key, name, table, names));
        }
        return List.copyOf(found);
    }

    private String checked(String key, String name, String table, Set<String> names) throws GameException {
        if (!name.isEmpty() && !names.contains(name)) {
            throw invalid(
                    key,
                    "names '%s', which is not in \"%s\". Add it, or correct it; %s."
                            .formatted(UntrustedText.excerpt(name), table, GameNames.choices(names)));
        }
        return name;
    }

    <E extends Enum<E>> E choice(String key, E otherwise) throws GameException {
        List<String> words = Stream.of(otherwise.getDeclaringClass().getEnumConstants())
                .map(word -> word.name().toLowerCase(Locale.ROOT))
                .toList();
        String word = matching(key, "(?i)" + String.join("|", words), "one of " + String.join(", ", words));
        return word.isEmpty() ? otherwise : Enum.valueOf(otherwise.getDeclaringClass(), word.toUpperCase(Locale.ROOT));
    }

    double number(String key, int least, int most, double otherwise) throws GameException {
        return primitive(
                        key,
                        value -> isBetween(value, least, most),
                        "a number from " + least + " to " + most + ", with no quotes")
                .map(JsonPrimitive::getAsDouble)
                .orElse(otherwise);
    }

    int integer(String key, int least, int most, int otherwise) throws GameException {
        return primitive(
                        key,
                        value -> isBetween(value, least, most) && value.getAsDouble() % 1 == 0,
                        "a whole number from " + least + " to " + most + ", with no quotes")
                .map(value -> (int) value.getAsDouble())
                .orElse(otherwise);
    }

    /** A length in tiles, as thousandths of a tile. It is 0 if it is absent, and may be given as 0. */
    int length(String key, double least, int most) throws GameException {
        return primitive(
                        key,
                        value -> isBetween(value, least, most) || isBetween(value, 0, 0),
                        "a number of tiles from " + least + " to " + most + ", with no quotes")
                .map(GameJsonObject::thousandths)
                .orElse(0);
    }

    /** A list of a width and a height in tiles. Null if it is absent. */
    GameData.@Nullable BoxSize size(String key, double least, int most) throws GameException {
        JsonElement element = element(key);
        if (element == null) {
            return null;
        }
        if (element instanceof JsonArray sides
                && sides.size() == 2
                && sides.asList().stream()
                        .allMatch(side -> side instanceof JsonPrimitive value && isBetween(value, least, most))) {
            return new GameData.BoxSize(thousandths(sides.get(0)), thousandths(sides.get(1)));
        }
        throw invalid(
                key,
                "is %s. Give a width and a height in tiles, each from %s to %s, such as [2, 1]."
                        .formatted(UntrustedText.excerpt(element.toString()), least, most));
    }

    private static int thousandths(JsonElement tiles) {
        return (int) Math.round(tiles.getAsDouble() * Position.PER_TILE);
    }

    private static boolean isBetween(JsonPrimitive value, double least, int most) {
        return value.isNumber() && value.getAsDouble() >= least && value.getAsDouble() <= most;
    }

    boolean flag(String key) throws GameException {
        return flag(key, false);
    }

    boolean flag(String key, boolean otherwise) throws GameException {
        return primitive(key, JsonPrimitive::isBoolean, "true or false, with no quotes")
                .map(JsonPrimitive::getAsBoolean)
                .orElse(otherwise);
    }

    /** A Double, a Boolean or a String. */
    Object value(String key) throws GameException {
        JsonPrimitive value = primitive(key, any -> true, "a number, a text, true or false")
                .orElseThrow(() -> invalid(key, "is null. Give a value, or leave it out."));
        return value.isNumber()
                ? (Object) value.getAsDouble()
                : value.isBoolean() ? (Object) value.getAsBoolean() : text(key, "");
    }

    private GameJsonObject inner(String key) throws GameException {
        JsonElement element = element(key);
        if (element != null && !element.isJsonObject()) {
            throw invalid(key, "is not an object. Put its keys between { and }.");
        }
        return new GameJsonObject(
                element == null ? new JsonObject() : element.getAsJsonObject(), path + key + ".", strict);
    }

    /** The names in a table, before it is read. */
    Set<String> namesIn(String key) throws GameException {
        return inner(key).json.keySet();
    }

    /** An object whose keys are names of the game's own, in the file's order. */
    <T> Map<String, T> table(String key, EntryParser<T> reading) throws GameException {
        GameJsonObject table = inner(key);
        for (String name : table.json.keySet()) {
            if (!GameNames.isValid(name)) {
                throw table.invalid(name, "cannot be a name. Use " + GameNames.FORM + ".");
            }
        }
        return freeTable(key, reading);
    }

    <T> Map<String, T> freeTable(String key, EntryParser<T> reading) throws GameException {
        GameJsonObject table = inner(key);
        if (table.json.size() > MAX_ENTRIES) {
            throw invalid(key, "has more than " + MAX_ENTRIES + " entries. Use fewer.");
        }
        var entries = new LinkedHashMap<String, T>();
        for (String name : table.json.keySet()) {
            entries.put(name, reading.from(table, name));
        }
        return Collections.unmodifiableMap(entries);
    }

    <T> T object(String key, ObjectParser<T> parser) throws GameException {
        return inner(key).readAll(parser);
    }

    /** Parses this object and, if it is strict, rejects any key that the parser did not ask for. */
    <T> T readAll(ObjectParser<T> parser) throws GameException {
        T result = parser.from(this);
        for (String key : json.keySet()) {
            if (strict && !known.contains(key)) {
                throw invalid(key, "is no key that Ninegrid knows. Here it knows " + String.join(", ", known) + ".");
            }
        }
        return result;
    }
}
