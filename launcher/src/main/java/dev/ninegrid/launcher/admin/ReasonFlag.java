package dev.ninegrid.launcher.admin;

import dev.ninegrid.text.UntrustedText;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The {@code --reason} of a kick or a ban. */
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class ReasonFlag {
    private static final int MAX_LENGTH = 200;

    @Spec(Spec.Target.MIXEE)
    private CommandSpec command;

    @Option(
            names = "--reason",
            paramLabel = "TEXT",
            description = "What the player is told, in up to " + MAX_LENGTH + " characters.")
    private String typed = "";

    /** Empty if none was given. */
    String text() {
        String text = UntrustedText.clean(typed);
        if (text.codePointCount(0, text.length()) > MAX_LENGTH) {
            throw new ParameterException(
                    command.commandLine(),
                    "The reason is too long. Shorten it to " + MAX_LENGTH + " characters or fewer.");
        }
        return text;
    }
}
