package dev.ninegrid.launcher.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.ninegrid.launcher.NinegridCommand;
import dev.ninegrid.launcher.cli.Terminal;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** One finished run of the command line. Its lines end in a line feed on every system. */
public record CommandRun(int exitCode, String out, String err) {
    public static CommandRun of(Object... arguments) {
        return withInput("", arguments);
    }

    public static CommandRun withInput(String input, Object... arguments) {
        return withInput(new ByteArrayInputStream(input.getBytes(UTF_8)), arguments);
    }

    public static CommandRun withInput(InputStream input, Object... arguments) {
        return run(input, Map.of(), List.of(), arguments);
    }

    public static CommandRun withVariables(Map<String, String> environment, String input, Object... arguments) {
        return run(new ByteArrayInputStream(input.getBytes(UTF_8)), environment, List.of(), arguments);
    }

    /** The secrets answer the password prompts in turn. After the last, there is no terminal. */
    public static CommandRun withSecrets(List<String> secrets, String input, Object... arguments) {
        return run(new ByteArrayInputStream(input.getBytes(UTF_8)), Map.of(), secrets, arguments);
    }

    private static CommandRun run(
            InputStream input, Map<String, String> environment, List<String> secrets, Object... arguments) {
        var untyped = new ArrayDeque<>(secrets);
        var out = new StringWriter();
        var err = new StringWriter();
        int exitCode = NinegridCommand.run(
                new Terminal(
                        input,
                        new PrintWriter(out, true),
                        new PrintWriter(err, true),
                        environment,
                        prompt -> Optional.ofNullable(untyped.poll())),
                Stream.of(arguments).map(String::valueOf).toArray(String[]::new));
        return new CommandRun(exitCode, withLineFeeds(out), withLineFeeds(err));
    }

    private static String withLineFeeds(StringWriter output) {
        return output.toString().replace(System.lineSeparator(), "\n");
    }

    public JsonObject json() {
        return JsonParser.parseString(out).getAsJsonObject();
    }

    public List<JsonObject> events() {
        return out.lines()
                .map(line -> JsonParser.parseString(line).getAsJsonObject())
                .toList();
    }

    public List<String> eventNames() {
        return events().stream().map(event -> event.get("event").getAsString()).toList();
    }
}
