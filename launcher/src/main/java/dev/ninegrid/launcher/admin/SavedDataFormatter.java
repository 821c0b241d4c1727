package dev.ninegrid.launcher.admin;

import com.google.gson.Gson;
import com.google.gson.JsonObject;
import dev.ninegrid.launcher.cli.Terminal;
import dev.ninegrid.server.saving.PlayerLocation;
import dev.ninegrid.server.saving.PlayerMail;
import dev.ninegrid.server.saving.SavedData;
import dev.ninegrid.world.Position;
import java.time.Instant;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Formats the saved data of a zone, a unit or a player as JSON, and as text lines that are derived from that JSON. */
final class SavedDataFormatter {
    private static final Map<String, String> LINE_WORDS = Map.of(
            "items", "item", "stored", "stored", "attributes", "attribute", "timers", "timer", "cooldowns", "cooldown");

    private SavedDataFormatter() {}

    /** Adds the objects {@code items}, {@code attributes} and {@code timers}. */
    static void addTo(JsonObject json, SavedData data) {
        json.add("items", objectOf(data.get(SavedData.ITEMS), count -> count));
        json.add("attributes", objectOf(data.get(SavedData.ATTRIBUTES), value -> value));
        json.add("timers", timesOf(data.get(SavedData.TIMERS)));
    }

    /** Adds the object {@code stored}, if the player has anything in their own storage. */
    static void addStorageTo(JsonObject json, SavedData data) {
        Map<String, Integer> stored = data.get(SavedData.STORED_ITEMS);
        if (!stored.isEmpty()) {
            json.add("stored", objectOf(stored, count -> count));
        }
    }

    static JsonObject timesOf(Map<String, Long> ends) {
        return objectOf(ends, ms -> Instant.ofEpochMilli(ms).toString());
    }

    private static <T> JsonObject objectOf(Map<String, T> entries, Function<T, Object> shown) {
        var gson = new Gson();
        var json = new JsonObject();
        entries.forEach((name, value) -> json.add(name, gson.toJsonTree(shown.apply(value))));
        return json;
    }

    /** Adds the position in tiles. */
    static void addPosition(JsonObject json, Position position) {
        json.addProperty("x", position.x() / (double) Position.PER_TILE);
        json.addProperty("y", position.y() / (double) Position.PER_TILE);
    }

    static JsonObject placeOf(PlayerLocation location) {
        var json = new JsonObject();
        json.addProperty("map", location.map());
        Optional.ofNullable(location.position()).ifPresent(position -> addPosition(json, position));
        return json;
    }

    static JsonObject messageOf(String game, String body) {
        Optional<PlayerMail> mail = PlayerMail.decode(body);
        var json = new JsonObject();
        json.addProperty("game", game);
        json.addProperty("damaged", mail.isEmpty());
        mail.ifPresent(read -> {
            json.addProperty("kind", read.kind().name().toLowerCase(Locale.ROOT));
            json.addProperty("subject", read.name());
            json.addProperty("text", read.value());
        });
        return json;
    }

    /** Prints a line for each item, attribute, timer and cooldown of an object. */
    static void print(Terminal terminal, String owner, JsonObject json) {
        json.asMap().forEach((section, entries) -> {
            if (LINE_WORDS.containsKey(section)) {
                entries.getAsJsonObject()
                        .asMap()
                        .forEach((name, value) ->
                                terminal.printRow(owner, LINE_WORDS.get(section), name, value.getAsString()));
            }
        });
    }

    /** Empty if there is none. */
    static String textOf(JsonObject json, String key) {
        return json.has(key) ? json.get(key).getAsString() : "";
    }
}
