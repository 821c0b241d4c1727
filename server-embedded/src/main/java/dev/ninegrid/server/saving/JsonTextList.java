package dev.ninegrid.server.saving;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonParser;
import java.util.List;
import java.util.stream.Stream;

/** Stores several arbitrary values in one string, as a JSON array of strings. */
final class JsonTextList {
    private JsonTextList() {}

    static String join(Object... fields) {
        var array = new JsonArray();
        Stream.of(fields).map(String::valueOf).forEach(array::add);
        return array.toString();
    }

    /** @throws RuntimeException if the text is not such an array */
    static List<String> split(String joined) {
        return JsonParser.parseString(joined).getAsJsonArray().asList().stream()
                .map(JsonElement::getAsString)
                .toList();
    }
}
