package dev.ninegrid.launcher.project;

import dev.ninegrid.launcher.wrapper.Wrapper;
import dev.ninegrid.text.UntrustedText;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.ParseResult;

/** Warns when a command runs a project with an engine other than the one that the project records. */
public final class EngineVersionCheck {
    private EngineVersionCheck() {}

    public static void warn(ParseResult parsed, PrintWriter err) {
        for (ParseResult command = parsed; command != null; command = command.subcommand()) {
            boolean takesProject = command.commandSpec().name().equals("package");
            Stream.<ArgSpec>ofNullable(takesProject ? command.matchedPositional(0) : command.matchedOption("--game"))
                    .flatMap(argument -> argument.originalStringValues().stream())
                    .flatMap(folder -> warningFor(folder).stream())
                    .forEach(err::println);
        }
    }

    private static Optional<String> warningFor(String folder) {
        try {
            Optional<String> recorded = ProjectUpgrade.recordedVersion(Path.of(folder));
            if (recorded.isEmpty()) {
                return Optional.empty();
            }
            String wrapped = System.getProperty(Wrapper.VERSION_PROPERTY);
            String running = wrapped != null ? wrapped : EngineBuild.running().version();
            return recorded.filter(version -> !version.equals(running))
                    .map(version -> ("The project in %s uses Ninegrid %s, but this is %s. Run the project's own"
                                    + " ninegrid script, or move it to this version with 'ninegrid upgrade'.")
                            .formatted(UntrustedText.printable(folder), version, running));
        } catch (IOException | InvalidPathException unknown) {
            // A packaged game does not know its build, and the command itself reports a bad path.
            return Optional.empty();
        }
    }
}
