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

/** Edits jars in place, which spares compressing what stays. */
public final class JarEditor {
    private JarEditor() {}

    /** Its files' names. */
    static List<String> names(Path jar) throws IOException {
        try (var zip = new ZipFile(jar.toFile())) {
            return zip.stream()
                    .filter(entry -> !entry.isDirectory())
                    .map(ZipEntry::getName)
                    .toList();
        }
    }

    /** Adds the chosen files that it lacks, and creates it if need be. */
    public static void add(Path jar, List<Path> sources, Predicate<String> chosen) throws IOException {
        try (FileSystem target = FileSystems.newFileSystem(jar, Map.of("create", "true"))) {
            for (Path source : sources) {
                extract(source, target.getPath("/"), chosen);
            }
        }
    }

    /** Leaves alone a file that is there already. */
    static void extract(Path jar, Path folder, Predicate<String> chosen) throws IOException {
        try (FileSystem source = FileSystems.newFileSystem(jar)) {
            for (String name : names(jar)) {
                if (isOwnContent(name) && chosen.test(name) && !Files.exists(folder.resolve(name))) {
                    FileTrees.copy(source.getPath(name), folder.resolve(name));
                }
            }
        }
    }

    /** Removes what it has from these libraries. */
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
