package dev.ninegrid.launcher.packaging;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * The folder that receives the packages. They are built in a hidden folder inside it, and moved into place when all are
 * done. A list of the files that earlier runs wrote decides what may be replaced.
 */
final class OutputFolder implements AutoCloseable {
    private static final String LIST = ".ninegrid-packages";

    /** What running an app, or looking at it, leaves inside it. */
    private static final Set<String> DISPOSABLE = Set.of("classes.jsa", ".DS_Store", "Thumbs.db");

    private final Path folder;
    private final Path work;
    private final Thread onExit = new Thread(this::deleteWork, "clean-up");
    private final Set<String> written = new TreeSet<>();

    OutputFolder(Path given) throws IOException {
        folder = given.toAbsolutePath().normalize();
        try {
            work = Files.createTempDirectory(Files.createDirectories(folder), ".building-");
        } catch (FileSystemException refused) {
            throw new IOException("Cannot write to " + given + ". Give --out a folder where you may write.", refused);
        }
        // After Ctrl+C, hundreds of megabytes would otherwise stay in a hidden folder.
        Runtime.getRuntime().addShutdownHook(onExit);
        if (Files.exists(folder.resolve(LIST))) {
            written.addAll(Files.readAllLines(folder.resolve(LIST)));
        }
    }

    /** A scratch folder, which is deleted at the end. */
    Path work(String name) throws IOException {
        return Files.createDirectories(work.resolve(name));
    }

    /** Fails if something of this name is there that is not, in all its files, from an earlier run. */
    void requireReplaceable(String name) throws IOException {
        Path existing = folder.resolve(name);
        if (!Files.exists(existing, LinkOption.NOFOLLOW_LINKS)) {
            return;
        }
        for (Path path : FileTrees.walk(existing)) {
            if (!written.contains(FileTrees.nameWithin(folder, path))
                    && !DISPOSABLE.contains(String.valueOf(path.getFileName()))) {
                throw new IOException(path + " is in the way, and 'ninegrid package' did not write it. Move it, or give"
                        + " --out another folder.");
            }
        }
    }

    /** Moves everything in a scratch folder into place, and returns the new paths. */
    List<Path> publish(Path finished) throws IOException {
        List<String> names;
        try (Stream<Path> packages = Files.list(finished)) {
            names = packages.map(path -> FileTrees.nameWithin(finished, path))
                    .sorted()
                    .toList();
        }
        for (String name : names) {
            requireReplaceable(name);
        }
        // Recorded first, so that a run that is interrupted here can be repeated.
        FileTrees.walk(finished).stream().skip(1).forEach(path -> written.add(FileTrees.nameWithin(finished, path)));
        Files.write(folder.resolve(LIST), written);
        for (String name : names) {
            FileTrees.delete(folder.resolve(name));
            Files.move(finished.resolve(name), folder.resolve(name));
        }
        return names.stream().map(folder::resolve).toList();
    }

    /** The packages that earlier runs wrote, and that are still there beside these. */
    List<Path> packagesOtherThan(List<Path> published) {
        return written.stream()
                .filter(name -> !name.isEmpty() && !name.contains("/"))
                .map(folder::resolve)
                .filter(path -> Files.exists(path) && !published.contains(path))
                .toList();
    }

    @Override
    public void close() {
        deleteWork();
        try {
            Runtime.getRuntime().removeShutdownHook(onExit);
        } catch (IllegalStateException alreadyExiting) {
            // The hook is running.
        }
    }

    private void deleteWork() {
        try {
            FileTrees.delete(work);
        } catch (IOException | UncheckedIOException inUse) {
            System.err.println("Warning: " + work + " could not be deleted. It holds nothing that you need.");
        }
    }
}
