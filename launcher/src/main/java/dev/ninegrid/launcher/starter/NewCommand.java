package dev.ninegrid.launcher.starter;

import dev.ninegrid.launcher.cli.Terminal;
import dev.ninegrid.launcher.project.EngineBuild;
import dev.ninegrid.map.MapException;
import dev.ninegrid.text.UntrustedText;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Parameters;

@Command(name = "new", description = "Starts a game project, with a map, one rule and its test.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
public final class NewCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Parameters(paramLabel = "DIR", description = "A folder that is empty, or does not exist yet.")
    private Path folder;

    public NewCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException, MapException {
        StarterProject.requireFree(folder);
        StarterProject.write(folder, EngineBuild.running());
        String path = UntrustedText.printable(folder.toString());
        terminal.out().print("""
                Made a game in %s. To build and play it:

                  cd %s
                  mvn package
                  %s play --game .

                While it runs, edit src/main/java/mygame/Gems.java and run 'mvn package' again.
                If a mirror keeps Maven from finding ninegrid-api, run '%3$s --version' once.
                """.formatted(
                        path,
                        path.matches("[\\w./\\\\:-]+") ? path : '"' + path + '"',
                        File.separatorChar == '/' ? "./ninegrid" : ".\\ninegrid"));
        terminal.out().flush();
        return ExitCode.OK;
    }
}
