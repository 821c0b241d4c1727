package dev.ninegrid.bench.bugs;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;

/** Gem Hunt's real source and data, copied into a folder as a game of its own. */
final class GemHuntCopy {
    private static final String PACKAGE = "dev/ninegrid/assets";

    private final Path folder;
    private final Path sources;

    /**
     * Makes the copy, which {@link #build} must then compile.
     *
     * @param root the root of Ninegrid's source tree
     */
    GemHuntCopy(Path root, Path folder) throws IOException {
        this.folder = folder;
        sources = folder.resolve("src/main/java/gemhunt");
        copy(root.resolve("assets/src/main/resources").resolve(PACKAGE), folder);
        Files.createDirectories(sources);
        for (Path source : filesIn(root.resolve("assets/src/main/java").resolve(PACKAGE))) {
            // In a package of its own, the copy cannot be mistaken for the game in Ninegrid's jar.
            Files.writeString(
                    sources.resolve(source.getFileName().toString()),
                    Files.readString(source).replace("package dev.ninegrid.assets;", "package gemhunt;"));
        }
    }

    Path folder() {
        return folder;
    }

    void plant(PlantedBug bug) throws IOException {
        String original = Files.readString(fileOf(bug));
        Files.writeString(fileOf(bug), bug.plantIn(original));
    }

    private Path fileOf(PlantedBug bug) {
        return (bug.fileName.endsWith(".java") ? sources : folder).resolve(bug.fileName);
    }

    /** Compiles the rules against that class path, into the jar that a server loads. */
    void build(String classPath) throws IOException {
        Path classes = folder.resolve("target/classes");
        Files.writeString(
                Files.createDirectories(classes.resolve("META-INF/services")).resolve("dev.ninegrid.api.Game"),
                "gemhunt.GemHunt\n");
        List<String> arguments = new ArrayList<>(
                List.of("-g", "-proc:none", "-encoding", "UTF-8", "-cp", classPath, "-d", classes.toString()));
        filesIn(sources).forEach(source -> arguments.add(source.toString()));
        run("javac", arguments);
        Path jar = Files.createDirectories(folder.resolve("lib")).resolve("rules.jar");
        run("jar", List.of("--create", "--file", jar.toString(), "-C", classes.toString(), "."));
    }

    private static void run(String tool, List<String> arguments) throws IOException {
        if (ToolProvider.findFirst(tool).orElseThrow().run(System.err, System.err, arguments.toArray(String[]::new))
                != 0) {
            throw new IOException(tool + " failed on the copy of Gem Hunt. Its output is above.");
        }
    }

    private static void copy(Path from, Path to) throws IOException {
        for (Path file : filesIn(from)) {
            Path target = to.resolve(from.relativize(file));
            Files.createDirectories(target.getParent());
            Files.copy(file, target);
        }
    }

    private static List<Path> filesIn(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.filter(Files::isRegularFile).sorted().toList();
        }
    }
}
