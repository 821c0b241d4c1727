package dev.ninegrid.packaging;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** Edits jars in place, which avoids recompressing the entries that stay. */
public final class JarEditor {
    private JarEditor() {}

    /** The names of the jar's files. */
    static List<String> names(Path jar) throws IOException {
        try (var zip = new ZipFile(jar.toFile())) {
            return zip.stream()
                    .filter(entry -> !entry.isDirectory())
                    .map(ZipEntry::getName)
                    .toList();
        }
    }

    /** Adds the selected entries that the jar lacks, and creates the jar if necessary. */
    public static void add(Path jar, List<Path> sources, Predicate<String> chosen) throws IOException {
        try (FileSystem target = FileSystems.newFileSystem(jar, Map.of("create", "true"))) {
            for (Path source : sources) {
                extract(source, target.getPath("/"), chosen);
            }
        }
    }

    /** Does not overwrite existing files. */
    static void extract(Path jar, Path folder, Predicate<String> chosen) throws IOException {
        try (FileSystem source = FileSystems.newFileSystem(jar)) {
            for (String name : names(jar)) {
                if (isOwnContent(name) && chosen.test(name) && !Files.exists(folder.resolve(name))) {
                    FileTrees.copy(source.getPath(name), folder.resolve(name));
                }
            }
        }
    }

    /** Removes the entries that came from these libraries. */
    static void remove(Path jar, List<Path> libraries) throws IOException {
        try (FileSystem target = FileSystems.newFileSystem(jar)) {
            for (Path library : libraries) {
                for (String name : names(library)) {
                    if (isOwnContent(name)) {
                        Files.deleteIfExists(target.getPath(name));
                    }
                }
            }
        }
    }

    private static boolean isOwnContent(String name) {
        return !name.startsWith("META-INF/") && !name.equals("module-info.class");
    }
}
