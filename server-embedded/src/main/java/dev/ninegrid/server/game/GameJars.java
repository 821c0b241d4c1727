package dev.ninegrid.server.game;

import dev.ninegrid.game.GameException;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.stream.Stream;

/**
 * The jars of a game's folder: the one that Maven or Gradle built last, the libraries that it names, and those in
 * {@code lib}.
 *
 * @param problem says which jar is missing, and how to make it
 */
public record GameJars(List<Path> paths, Optional<String> problem) {
    /** Where a project's build copies the libraries, beside its jar. */
    private static final String LIBRARIES = "libraries/";

    /** Returns all the jars, the game's own first. A game without rules has none. */
    public static List<Path> require(Path folder) throws GameException {
        try {
            return find(new FolderGameFiles(folder, file -> {})).require();
        } catch (IOException unreadable) {
            throw new GameException(
                    "The jars of " + folder + " cannot be listed (" + unreadable + "). Check their permissions.",
                    unreadable);
        }
    }

    List<Path> require() throws GameException {
        if (problem.isPresent()) {
            throw new GameException(problem.get());
        }
        return paths;
    }

    static GameJars find(FolderGameFiles files) throws IOException {
        Path folder = files.folder();
        List<Path> copied = files.jarsIn("lib");
        // The jars of earlier versions stay beside the newest until a clean build.
        Optional<Path> built = Stream.concat(files.jarsIn("target").stream(), files.jarsIn("build/libs").stream())
                .filter(jar -> !String.valueOf(jar.getFileName())
                        .matches("original-.*|.*-(sources|javadoc|tests|test-fixtures)[.]jar"))
                .max(Comparator.comparingLong(jar -> jar.toFile().lastModified()));
        if (built.isEmpty()) {
            boolean needsJar = has(folder, "pom.xml") || (copied.isEmpty() && isSourceFolder(folder));
            return new GameJars(
                    copied,
                    Optional.of("The game has not been built: there is no jar in target or build/libs. "
                                    + howToBuild(folder))
                            .filter(message -> needsJar));
        }
        var paths = new ArrayList<>(List.of(built.get()));
        Optional<String> problem = Optional.empty();
        for (String entry : classPathOf(built.get())) {
            Path library = built.get().resolveSibling(entry);
            files.onFileAccess().accept(library);
            if (Files.isRegularFile(library)) {
                paths.add(library);
            } else {
                problem = Optional.of("The game's library " + library + " is missing. " + howToBuild(folder));
            }
        }
        paths.addAll(copied);
        return new GameJars(List.copyOf(paths), problem);
    }

    /** The manifest names the current libraries. Their folder also keeps those that the game no longer uses. */
    private static List<String> classPathOf(Path jar) {
        try (var opened = new JarFile(jar.toFile(), false)) {
            Manifest manifest = opened.getManifest();
            String classPath =
                    manifest == null ? null : manifest.getMainAttributes().getValue(Attributes.Name.CLASS_PATH);
            return Stream.ofNullable(classPath)
                    .flatMap(entries -> Stream.of(entries.split(" +")))
                    .map(GameJars::decoded)
                    .filter(entry -> entry.matches(LIBRARIES + "[^/\\\\:*?\"<>|\\p{Cntrl}]+[.]jar"))
                    .toList();
        } catch (IOException stillBeingWritten) {
            // GameClassLoader reports a jar that cannot be read.
            return List.of();
        }
    }

    private static String decoded(String entry) {
        try {
            return String.valueOf(new URI(entry).getPath());
        } catch (URISyntaxException notEscaped) {
            return entry;
        }
    }

    private static boolean isSourceFolder(Path folder) {
        return usesGradle(folder) || has(folder, "src/main/java");
    }

    private static boolean usesGradle(Path folder) {
        return has(folder, "build.gradle") || has(folder, "build.gradle.kts");
    }

    private static String howToBuild(Path given) {
        Path folder = given.toAbsolutePath().normalize();
        if (usesGradle(folder)) {
            return "Run '" + (has(folder, "gradlew") ? "./gradlew" : "gradle") + " build' in " + folder + ".";
        }
        return has(folder, "pom.xml")
                ? "Run 'mvn package' in " + folder + "."
                : "Build the rules, and put their jar in " + folder.resolve("lib") + ".";
    }

    private static boolean has(Path folder, String name) {
        return Files.exists(folder.resolve(name));
    }
}
