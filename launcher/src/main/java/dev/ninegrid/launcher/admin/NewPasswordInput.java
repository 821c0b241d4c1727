package dev.ninegrid.launcher.admin;

import dev.ninegrid.launcher.cli.Terminal;
import dev.ninegrid.server.store.account.PasswordHasher;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** An account's name from the command line, and its new password from the environment or else the keyboard. */
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class NewPasswordInput {
    static final String VARIABLE = "NINEGRID_PASSWORD";
    static final String HELP = "The password comes from a prompt, or from " + VARIABLE + ".";

    @Spec(Spec.Target.MIXEE)
    private CommandSpec command;

    @Parameters(index = "0", paramLabel = "NAME", description = "The account's name.")
    private String typedName;

    // These exist only to be refused. picocli would echo an unknown argument, and so the password, in its error
    // message.
    @Option(names = "--password", hidden = true)
    private @Nullable String flag;

    @Parameters(index = "1..*", hidden = true)
    private List<String> afterName = new ArrayList<>();

    String typedName() {
        return typedName;
    }

    String hash(Terminal terminal, String name) {
        if (flag != null || !afterName.isEmpty()) {
            throw wrong(
                    "Give only the name, in quotes if it has spaces, since others on this machine can read command lines. "
                            + HELP);
        }
        try {
            return new PasswordHasher().hash(terminal.newPassword(name, VARIABLE));
        } catch (IllegalArgumentException unfit) {
            throw wrong(String.valueOf(unfit.getMessage()));
        }
    }

    private ParameterException wrong(String message) {
        return new ParameterException(command.commandLine(), message);
    }
}
