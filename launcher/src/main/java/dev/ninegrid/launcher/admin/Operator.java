package dev.ninegrid.launcher.admin;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import dev.ninegrid.protocol.PlayerText;
import java.io.PrintWriter;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Whoever runs an admin command: where results and remarks go, and where passwords come from. */
public record Operator(
        PrintWriter out,
        PrintWriter err,
        Function<String, Optional<String>> variables,
        Function<String, Optional<String>> secrets) {
    /** One line of a result, whose fields tabs divide. */
    void tell(String... fields) {
        out.println(Stream.of(fields).map(PlayerText::clean).collect(Collectors.joining("\t")));
    }

    void remark(String sentence) {
        err.println(PlayerText.clean(sentence));
    }

    void tellJson(String key, List<JsonObject> items) {
        var array = new JsonArray();
        items.forEach(array::add);
        var document = new JsonObject();
        document.add(key, array);
        out.println(document);
    }
}
