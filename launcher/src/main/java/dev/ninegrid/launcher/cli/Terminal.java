package dev.ninegrid.launcher.cli;

import dev.ninegrid.launcher.windows.StandardStreams;
import dev.ninegrid.text.UntrustedText;
import java.io.Console;
import java.io.InputStream;
import java.io.PrintWriter;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Help.Ansi;

/**
 * A command's input, output and environment. Results go to {@code out}, and logs and progress to {@code err}.
 *
 * @param keyboard shows a prompt, and reads a line without echoing it
 */
public record Terminal(
        InputStream in,
        PrintWriter out,
        PrintWriter err,
        Map<String, String> environment,
        Function<String, Optional<String>> keyboard) {
    /** Uses the process's own environment and console. */
    public Terminal(InputStream in, PrintWriter out, PrintWriter err) {
        this(in, out, err, System.getenv(), Terminal::askAtConsole);
    }

    /**
     * Whether standard output takes colours and cursor movements. On Windows, picocli alone would send them into files
     * and pipes too wherever {@code TERM} is set, as in Git Bash.
     */
    public static Ansi ansi() {
        boolean onWindows = System.getProperty("os.name").startsWith("Windows");
        return onWindows && !StandardStreams.isInteractive() ? Ansi.OFF : Ansi.AUTO;
    }

    /** An environment variable. An empty value counts as unset. */
    public Optional<String> variable(String name) {
        return Optional.ofNullable(environment.get(name)).filter(value -> !value.isEmpty());
    }

    /** Empty when there is no terminal to ask at, or its input has ended. */
    public Optional<String> askSecret(String prompt) {
        return keyboard.apply(prompt);
    }

    /**
     * Reads a new password from the environment variable, or else has the user type it twice.
     *
     * @throws IllegalArgumentException with a message for the user, if no valid password was given
     */
    public String newPassword(String name, String variable) {
        Optional<String> given = variable(variable);
        String password = given.or(() -> askSecret("New password for " + name + ": "))
                .orElseThrow(() -> new IllegalArgumentException(
                        "No password was typed. Run this at a terminal, or set " + variable + "."));
        UntrustedText.passwordProblem(password).ifPresent(problem -> {
            throw new IllegalArgumentException(problem.english());
        });
        if (given.isEmpty() && !askSecret("Confirm password: ").equals(Optional.of(password))) {
            throw new IllegalArgumentException("The two passwords differ, so nothing has changed. Try again.");
        }
        return password;
    }

    /** Prints one line of a result, with tabs between the fields and control characters removed. */
    public void printRow(String... fields) {
        out.println(Stream.of(fields).map(UntrustedText::clean).collect(Collectors.joining("\t")));
    }

    /** Prints a message that is not part of the result, to standard error. */
    public void printNote(String sentence) {
        err.println(UntrustedText.clean(sentence));
    }

    @SuppressWarnings("SystemConsoleNull") // On Java 17, null is the only sign that there is no terminal.
    private static Optional<String> askAtConsole(String prompt) {
        Console console = System.console();
        return console == null
                ? Optional.empty()
                : Optional.ofNullable(console.readPassword("%s", prompt)).map(String::new);
    }
}
