package dev.ninegrid.launcher.wrapper;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Stream;

/** Finds the jars of a project's engine. Maven runs only if the libraries are not yet on this computer. */
final class EngineClassPath {
    private static final Path KNOWN_LIBRARY = Path.of("org", "slf4j", "slf4j-api");

    private EngineClassPath() {}

    static List<Path> resolve(EngineFolder engine, String version) throws IOException {
        var jars = new ArrayList<Path>();
        for (String artifact : List.of(EngineFolder.RUNTIME, EngineFolder.API, EngineFolder.TESTKIT)) {
            Path jar = engine.file(artifact, version, ".jar");
            if (!Files.isRegularFile(jar)) {
                throw EngineFolder.damagedAt(jar);
            }
            jars.add(jar);
        }
        // JavaFX differs from system to system, and several may share the folder.
        String system = (System.getProperty("os.name") + "-" + System.getProperty("os.arch")).replaceAll("\\W", "-");
        Path list = engine.cache().resolve(version + "-" + system + ".txt");
        if (!Files.exists(list) || !read(list).stream().allMatch(Files::isRegularFile)) {
            fetch(engine, list);
        }
        List<Path> libraries = read(list);
        try {
            install(engine, libraries);
        } catch (IOException readOnly) {
            System.err.println("The engine could not be added to Maven's local repository (" + readOnly
                    + "). That matters only if Maven uses a mirror.");
        }
        jars.addAll(libraries);
        return jars;
    }

    private static List<Path> read(Path list) throws IOException {
        return Stream.of(Files.readString(list).strip().split(File.pathSeparator))
                .map(Path::of)
                .toList();
    }

    private static void fetch(EngineFolder engine, Path list) throws IOException {
        System.err.println("Fetching Ninegrid's libraries with Maven. This is needed only once...");
        // A server and a client are often started together.
        Path partial = Files.createDirectories(engine.cache()).resolve(UUID.randomUUID() + ".part");
        try {
            Maven.run(
                    engine.path(),
                    "--file",
                    EngineFolder.LIBRARIES_POM,
                    "-Dmdep.outputFile=" + engine.path().relativize(partial),
                    "dependency:build-classpath");
            Files.move(partial, list, ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(partial);
        }
    }

    /**
     * Copies the engine's artifacts into the local repository that the libraries came from. Maven does so itself, unless
     * a mirror of all repositories hides the project's own from it.
     */
    private static void install(EngineFolder engine, List<Path> libraries) throws IOException {
        for (Path library : libraries) {
            Path artifact = library.resolve("../..").normalize();
            if (artifact.endsWith(KNOWN_LIBRARY)) {
                copyMissing(
                        engine.artifacts(),
                        artifact.resolve("../../..").normalize().resolve(EngineFolder.GROUP));
            }
        }
    }

    private static void copyMissing(Path from, Path to) throws IOException {
        try (Stream<Path> files = Files.walk(from)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                Path copy = to.resolve(from.relativize(file));
                if (!Files.exists(copy)) {
                    Path folder = Files.createDirectories(Objects.requireNonNull(copy.getParent()));
                    Path partial = Files.copy(file, folder.resolve(UUID.randomUUID() + ".part"), REPLACE_EXISTING);
                    Files.move(partial, copy, ATOMIC_MOVE);
                }
            }
        }
    }
}
