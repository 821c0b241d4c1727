package dev.ninegrid.server.store.world;

import com.google.gson.JsonObject;
import dev.ninegrid.io.StrictJsonReader;
import java.io.IOException;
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
        try (var reader = new StrictJsonReader(json)) {
            reader.beginObject();
            while (reader.hasNext()) {
                data.put(reader.nextName(), reader.nextString());
            }
            reader.endObject();
            reader.endDocument();
            return Optional.of(data);
        } catch (IOException | IllegalStateException damaged) {
            return Optional.empty();
        }
    }
}
