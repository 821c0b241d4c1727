package dev.ninegrid.launcher.project;

import dev.ninegrid.launcher.cli.Terminal;
import dev.ninegrid.text.UntrustedText;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "upgrade", description = "Moves a game project to this version of Ninegrid, keeping your changes.")
public final class UpgradeCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Parameters(paramLabel = "DIR", arity = "0..1", description = "The project's folder. Default: the current one.")
    private Path folder = Path.of(".");

    @Option(names = "--downgrade", description = "Allows it even if the project uses a newer version.")
    private boolean downgrade;

    public UpgradeCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException {
        EngineBuild build = EngineBuild.running();
        Optional<String> before = ProjectUpgrade.recordedVersion(folder);
        for (Path backup : ProjectUpgrade.run(folder, build, downgrade)) {
            terminal.out()
                    .println("Replaced a script, and kept the old one as " + UntrustedText.printable(backup.toString())
                            + ".");
        }
        terminal.out()
                .println(
                        before.equals(Optional.of(build.version()))
                                ? "The project already uses Ninegrid " + build.version() + "."
                                : "The project now uses Ninegrid " + build.version()
                                        + ". Read the changelog's upgrade steps, build the"
                                        + " project again, and commit all changes, including .ninegrid and ninegrid.jar.");
        return ExitCode.OK;
    }
}
