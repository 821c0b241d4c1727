package dev.ninegrid.launcher.packaging;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the classes that AppCDS should hold, by running the program with no display. */
public final class CdsClassList {
    /** Classes that are loaded only with a real display, so the training run misses them. */
    private static final Pattern ON_SCREEN = Pattern.compile("com/sun/(glass/ui|prism|javafx/tk/quantum)/.*\\.class");

    private final String trainingRun;
    private final MavenArtifacts maven;
    private final Consumer<String> warnings;

    /** @param trainingRun a main class in the app's jar that runs the program briefly and exits */
    public CdsClassList(String trainingRun, MavenArtifacts maven, Consumer<String> warnings) {
        this.trainingRun = trainingRun;
        this.maven = maven;
        this.warnings = warnings;
    }

    List<String> of(Path jar, Path runtime, Path work) throws IOException {
        Path loaded = work.resolve("loaded.txt");
        runTraining(jar, runtime, loaded);
        var lines =
                new ArrayList<>(Files.readAllLines(Files.exists(loaded) ? loaded : runtime.resolve("lib/classlist")));
        Set<String> listed = lines.stream().map(line -> line.split(" ", 2)[0]).collect(Collectors.toSet());
        JarEditor.names(jar).stream()
                .filter(ON_SCREEN.asMatchPredicate())
                .map(name -> name.substring(0, name.lastIndexOf('.')))
                .filter(name -> !listed.contains(name))
                .forEach(lines::add);
        return lines;
    }

    private void runTraining(Path jar, Path runtime, Path loaded) {
        String home = loaded.resolveSibling("home").toString();
        try {
            String classPath = jar + File.pathSeparator + maven.monocle().toAbsolutePath();
            new ExternalCommand(runtime.resolve("bin/java"))
                    .withVariables(
                            Stream.of("APPDATA", "LOCALAPPDATA", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME")
                                    .collect(Collectors.toMap(variable -> variable, variable -> home)))
                    .with("-XX:DumpLoadedClassList=" + loaded, "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC")
                    .with("-Dglass.platform=Monocle", "-Dmonocle.platform=Headless", "-Dprism.order=sw")
                    .with("-Dheadless.geometry=1920x1080-32", "-cp", classPath, trainingRun)
                    .run();
        } catch (IOException failure) {
            warnings.accept("The app's trial run failed, so it will start more slowly. On Linux, the run"
                    + " needs GTK 3 and a font. " + failure.getMessage());
        }
    }
}
