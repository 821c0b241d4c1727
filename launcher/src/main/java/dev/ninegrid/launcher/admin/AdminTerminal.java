package dev.ninegrid.launcher.admin;

import dev.ninegrid.protocol.text.PlayerText;
import java.io.PrintWriter;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Whoever runs an admin command: where results and remarks go, and where passwords come from. */
public record AdminTerminal(
        PrintWriter out,
        PrintWriter err,
        Function<String, Optional<String>> variables,
        Function<String, Optional<String>> secrets) {
    /**
     * From the variable, or else typed twice.
     *
     * @throws IllegalArgumentException with a sentence, if there is none or it will not do
     */
    public String newPassword(String name, String variable) {
        Optional<String> given = variables.apply(variable);
        String password = given.or(() -> secrets.apply("New password for " + name + ": "))
                .orElseThrow(() -> new IllegalArgumentException(
                        "No password was typed. Run this at a terminal, or set " + variable + "."));
        PlayerText.passwordProblem(password).ifPresent(problem -> {
            throw new IllegalArgumentException(problem);
        });
        if (given.isEmpty() && !secrets.apply("The same again: ").equals(Optional.of(password))) {
            throw new IllegalArgumentException("The two passwords differ, so nothing has changed. Try again.");
        }
        return password;
    }

    /** One line of a result, whose fields tabs divide. */
    void printRow(String... fields) {
        out.println(Stream.of(fields).map(PlayerText::clean).collect(Collectors.joining("\t")));
    }

    void printNote(String sentence) {
        err.println(PlayerText.clean(sentence));
    }
}
