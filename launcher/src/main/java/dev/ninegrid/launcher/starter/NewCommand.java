package dev.ninegrid.launcher.starter;

import dev.ninegrid.launcher.cli.Terminal;
import dev.ninegrid.map.MapException;
import dev.ninegrid.text.UntrustedText;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Parameters;

@Command(name = "new", description = "Starts a game project, with a map, one rule and its test.")
@SuppressWarnings("NullAway.Init")
public // picocli fills the fields.
final class NewCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Parameters(paramLabel = "DIR", description = "A folder that is empty, or does not exist yet.")
    private Path folder;

    public NewCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException, MapException, URISyntaxException {
        StarterProject.write(
                folder,
                Path.of(NewCommand.class
                        .getProtectionDomain()
                        .getCodeSource()
                        .getLocation()
                        .toURI()));
        String path = UntrustedText.printable(folder.toString());
        terminal.out().print("""
                Made a game in %s. To build and play it:

                  cd %s
                  mvn package
                  java -jar ninegrid.jar play --game .

                While it runs, edit src/main/java/mygame/Gems.java and run 'mvn package' again.
                """.formatted(path, path.matches("[\\w./\\\\:-]+") ? path : '"' + path + '"'));
        terminal.out().flush();
        return ExitCode.OK;
    }
}
