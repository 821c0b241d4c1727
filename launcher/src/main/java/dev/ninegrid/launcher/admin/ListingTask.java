package dev.ninegrid.launcher.admin;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import dev.ninegrid.launcher.cli.Terminal;
import java.util.List;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.Option;

/** A subcommand that lists things, for people or as JSON. */
abstract class ListingTask extends AdminTask {
    /** Control and text-direction characters. JSON allows them unescaped, but a terminal would act on them. */
    private static final Pattern CONTROLS = Pattern.compile("[\\p{Cc}\\u202a-\\u202e\\u2066-\\u2069]");

    @Option(names = "--json", description = "Prints one JSON object.")
    boolean json;

    /**
     * @param key the list's name in JSON
     * @param none what people are told of an empty list
     */
    <T> void show(
            String key, List<T> items, Function<T, JsonObject> toJson, Function<T, String[]> toFields, String none) {
        Terminal terminal = admin.terminal();
        var array = new JsonArray();
        items.stream().map(toJson).forEach(array::add);
        var document = new JsonObject();
        document.add(key, array);
        show(document, () -> {
            if (items.isEmpty()) {
                terminal.printNote(none);
            }
            items.stream().map(toFields).forEach(terminal::printRow);
        });
    }

    void show(JsonObject document, Runnable forPeople) {
        if (json) {
            admin.terminal().out().println(CONTROLS.matcher(document.toString()).replaceAll(ListingTask::escaped));
        } else {
            forPeople.run();
        }
    }

    private static String escaped(MatchResult control) {
        return Matcher.quoteReplacement(
                "\\u%04x".formatted((int) control.group().charAt(0)));
    }
}
