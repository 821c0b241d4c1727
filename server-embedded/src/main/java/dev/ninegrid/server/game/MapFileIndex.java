package dev.ninegrid.server.game;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.ninegrid.map.PortalDestination;
import dev.ninegrid.map.files.MapBundle;
import dev.ninegrid.map.model.MapText;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Finds the map files in a game's {@code maps} folder. A map's name is its path from there, with forward slashes and no
 * extension.
 */
public final class MapFileIndex {
    private final Path root;
    private final Consumer<Path> onFileAccess;

    /** Reports each folder that it lists to {@code onFileAccess}. */
    public MapFileIndex(Path game, Consumer<Path> onFileAccess) {
        root = game.resolve("maps");
        this.onFileAccess = onFileAccess;
    }

    /** Finds a map's file, ignoring letter case as the file systems of Windows and macOS do. */
    public Optional<Path> find(String name) throws IOException {
        List<String> parts = List.of(name.split("/", -1));
        if (parts.size() > PortalDestination.MAX_FOLDERS + 1) {
            return Optional.empty();
        }
        Path folder = root;
        for (String part : parts.subList(0, parts.size() - 1)) {
            Optional<Path> inner = list(folder).stream()
                    .filter(path -> fileName(path).equalsIgnoreCase(part) && Files.isDirectory(path))
                    .findFirst();
            if (inner.isEmpty()) {
                return inner;
            }
            folder = inner.get();
        }
        List<Path> files = list(folder);
        String last = parts.get(parts.size() - 1);
        return GameFiles.MAP_EXTENSIONS.stream()
                .flatMap(extension ->
                        files.stream().filter(path -> fileName(path).equalsIgnoreCase(last + extension)))
                .findFirst();
    }

    /** Empty for a file outside this folder. */
    public Optional<String> nameOf(Path file) {
        Path absolute = file.toAbsolutePath().normalize();
        Path base = root.toAbsolutePath().normalize();
        if (!absolute.startsWith(base)) {
            return Optional.empty();
        }
        var name = new StringJoiner("/");
        base.relativize(absolute).forEach(part -> name.add(MapText.printable(part.toString())));
        return Optional.of(name.toString().replaceFirst("[.][^./]*$", ""));
    }

    /** The names of all maps, whether or not the game uses them. Hidden files and linked folders are left out. */
    public List<String> names() throws IOException {
        var names = new ArrayList<String>();
        collect(root, 0, names);
        return names.stream().distinct().toList();
    }

    private void collect(Path folder, int depth, List<String> names) throws IOException {
        for (Path path : list(folder)) {
            if (fileName(path).startsWith(".")) {
                continue;
            }
            if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS) && depth < PortalDestination.MAX_FOLDERS) {
                collect(path, depth + 1, names);
            } else if (Files.isRegularFile(path) && isMap(path)) {
                nameOf(path).ifPresent(names::add);
            }
        }
    }

    /** Tilesets and templates may be JSON too, but they have no layers. */
    private static boolean isMap(Path file) throws IOException {
        if (!fileName(file).matches("(?i).*[.]json")) {
            return fileName(file).matches("(?i).*[.](tmx|tmj|map)");
        }
        try (InputStream in = Files.newInputStream(file)) {
            return new String(in.readNBytes(MapBundle.MAX_BYTES), ISO_8859_1).contains("\"layers\"");
        }
    }

    private List<Path> list(Path folder) throws IOException {
        onFileAccess.accept(folder);
        try (Stream<Path> files = Files.list(folder)) {
            return files.sorted().toList();
        } catch (NoSuchFileException | NotDirectoryException absent) {
            return List.of();
        }
    }

    private static String fileName(Path file) {
        return String.valueOf(file.getFileName());
    }
}
