package dev.ninegrid.launcher.admin;

import dev.ninegrid.launcher.cli.Terminal;
import dev.ninegrid.launcher.config.ConfigException;
import dev.ninegrid.text.UntrustedText;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.Spec;

/** A subcommand of {@code admin}. It fails with an {@link IOException} whose message is for the operator. */
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
abstract class AdminTask implements Callable<Integer> {
    @ParentCommand
    AdminCommand admin;

    @Spec
    private CommandSpec command;

    abstract void run(Terminal terminal) throws ConfigException, IOException;

    @Override
    public final Integer call() throws ConfigException, IOException {
        run(admin.terminal());
        return ExitCode.OK;
    }

    ParameterException usageError(String message) {
        return new ParameterException(command.commandLine(), message);
    }

    String checkedName(String typed) {
        UntrustedText.nameProblem(typed).ifPresent(problem -> {
            throw usageError(problem.english());
        });
        return UntrustedText.clean(typed);
    }
}
