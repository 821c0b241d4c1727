package dev.ninegrid.launcher.packaging;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Comparator;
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
        return entries(jar).stream().filter(name -> !name.endsWith("/")).toList();
    }

    private static List<String> entries(Path jar) throws IOException {
        try (var zip = new ZipFile(jar.toFile())) {
            return zip.stream().map(ZipEntry::getName).toList();
        }
    }

    /** Adds the selected classes and resources that the jar lacks, and creates the jar if necessary. */
    public static void add(Path jar, List<Path> sources, Predicate<String> chosen) throws IOException {
        try (FileSystem target = FileSystems.newFileSystem(jar, Map.of("create", "true"))) {
            for (Path source : sources) {
                extract(source, target.getPath("/"), chosen);
            }
        }
    }

    /** Does not overwrite existing files. */
    static void extract(Path jar, Path folder, Predicate<String> chosen) throws IOException {
        try (var source = new ZipFile(jar.toFile())) {
            for (ZipEntry entry : Collections.list(source.entries())) {
                String name = entry.getName();
                if (!entry.isDirectory()
                        && isOwnContent(name)
                        && chosen.test(name)
                        && !Files.exists(folder.resolve(name))) {
                    Files.createDirectories(
                            folder.resolve(name).toAbsolutePath().getParent());
                    try (InputStream in = source.getInputStream(entry)) {
                        Files.copy(in, folder.resolve(name));
                    }
                }
            }
        }
    }

    /** Copies a jar without the entries that match, and returns the copy. */
    static Path copyWithout(Path jar, Path copy, Predicate<String> unwanted) throws IOException {
        Files.createDirectories(copy.toAbsolutePath().getParent());
        // Written anew, so that the copy of a read-only jar can be edited.
        try (OutputStream out = Files.newOutputStream(copy)) {
            Files.copy(jar, out);
        }
        try (FileSystem target = FileSystems.newFileSystem(copy)) {
            for (String name : entries(jar).stream()
                    .filter(unwanted)
                    .sorted(Comparator.reverseOrder())
                    .toList()) {
                try {
                    Files.deleteIfExists(target.getPath(name));
                } catch (DirectoryNotEmptyException inUse) {
                    // The folder has files that stay.
                }
            }
        }
        return copy;
    }

    private static boolean isOwnContent(String name) {
        return !name.startsWith("META-INF/") && !name.equals("module-info.class");
    }
}
