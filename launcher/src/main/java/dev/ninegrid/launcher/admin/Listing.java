package dev.ninegrid.launcher.admin;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import java.util.List;
import java.util.function.Function;
import picocli.CommandLine.Option;

/** A subcommand that lists things, for people or as JSON. */
abstract class Listing extends Task {
    @Option(names = "--json", description = "Prints one JSON object.")
    boolean json;

    /**
     * @param key the list's name in JSON
     * @param none what people are told of an empty list
     */
    <T> void show(
            String key, List<T> items, Function<T, JsonObject> toJson, Function<T, String[]> toFields, String none) {
        Operator operator = admin.operator();
        if (json) {
            var array = new JsonArray();
            items.stream().map(toJson).forEach(array::add);
            var document = new JsonObject();
            document.add(key, array);
            operator.out().println(document);
        } else if (items.isEmpty()) {
            operator.remark(none);
        } else {
            items.stream().map(toFields).forEach(operator::tell);
        }
    }
}
