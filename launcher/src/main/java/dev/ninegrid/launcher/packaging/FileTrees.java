package dev.ninegrid.launcher.packaging;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Lists, copies and deletes folder trees, on disk or in a zip. */
public final class FileTrees {
    private FileTrees() {}

    /** The folder and all that is in it, parents first. */
    static List<Path> walk(Path folder) throws IOException {
        try (Stream<Path> paths = Files.walk(folder)) {
            return paths.sorted().toList();
        }
    }

    /** Creates the folder, or deletes what is in it. */
    public static Path emptied(Path folder) throws IOException {
        List<Path> paths = walk(Files.createDirectories(folder));
        for (int index = paths.size() - 1; index > 0; index--) {
            // Windows refuses to delete read-only files, such as jpackage's launchers.
            if (BuildPlatform.current() == BuildPlatform.WINDOWS) {
                var unused = paths.get(index).toFile().setWritable(true);
            }
            Files.delete(paths.get(index));
        }
        return folder;
    }

    static void delete(Path path) throws IOException {
        if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
            emptied(path);
        }
        Files.deleteIfExists(path);
    }

    /** Symbolic links are copied as links. */
    static void copyContents(Path from, Path to) throws IOException {
        for (Path path : walk(from)) {
            if (!Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
                copy(path, to.resolve(nameWithin(from, path)));
            }
        }
    }

    /** The relative path, with forward slashes. */
    static String nameWithin(Path folder, Path path) {
        return folder.relativize(path).toString().replace(File.separatorChar, '/');
    }

    /** Creates the target's folder if need be. */
    static Path copy(Path file, Path target) throws IOException {
        Files.createDirectories(target.toAbsolutePath().getParent());
        return Files.copy(file, target, LinkOption.NOFOLLOW_LINKS);
    }
}
