package dev.ninegrid.launcher.cli;

import dev.ninegrid.launcher.admin.AdminTerminal;
import java.io.Console;
import java.io.InputStream;
import java.io.PrintWriter;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * A command's surroundings: results go to {@code out}, and logs and progress to {@code err}.
 *
 * @param keyboard shows a prompt, and reads a line without showing it
 */
public record Terminal(
        InputStream in,
        PrintWriter out,
        PrintWriter err,
        Map<String, String> environment,
        Function<String, Optional<String>> keyboard) {
    /** With the process's own environment and keyboard. */
    public Terminal(InputStream in, PrintWriter out, PrintWriter err) {
        this(in, out, err, System.getenv(), Terminal::askAtConsole);
    }

    /** One that is set to nothing counts as not set. */
    public Optional<String> variable(String name) {
        return Optional.ofNullable(environment.get(name)).filter(value -> !value.isEmpty());
    }

    /** Empty when there is no terminal to ask at, or its input has ended. */
    public Optional<String> askSecret(String prompt) {
        return keyboard.apply(prompt);
    }

    public AdminTerminal terminal() {
        return new AdminTerminal(out, err, this::variable, keyboard);
    }

    @SuppressWarnings("SystemConsoleNull") // On Java 17, null is the only sign that there is no terminal.
    private static Optional<String> askAtConsole(String prompt) {
        Console console = System.console();
        return console == null
                ? Optional.empty()
                : Optional.ofNullable(console.readPassword("%s", prompt)).map(String::new);
    }
}
