package dev.ninegrid.server.store.world;

import com.google.gson.JsonObject;
import com.google.gson.Strictness;
import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonToken;
import java.io.IOException;
import java.io.StringReader;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Encodes the column {@code data} of players, zones and units: one JSON object whose values are strings. */
final class JsonDataColumn {
    private JsonDataColumn() {}

    static String write(Map<String, String> data) {
        var json = new JsonObject();
        new TreeMap<>(data).forEach(json::addProperty);
        return json.toString();
    }

    /** Empty if the text is not such an object. */
    static Optional<Map<String, String>> read(String json) {
        var data = new HashMap<String, String>();
        try (var reader = new JsonReader(new StringReader(json))) {
            reader.setStrictness(Strictness.STRICT);
            reader.beginObject();
            while (reader.hasNext()) {
                data.put(reader.nextName(), reader.nextString());
            }
            reader.endObject();
            return reader.peek() == JsonToken.END_DOCUMENT ? Optional.of(data) : Optional.empty();
        } catch (IOException | IllegalStateException damaged) {
            return Optional.empty();
        }
    }
}
