package dev.ninegrid.map.files;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The folder from which a server may take the files that it sends to players. Files are checked by their real path, so
 * neither "..", an absolute path nor a symbolic link can escape it.
 */
public final class ServedFileRoot {
    /** Real paths: the folder, and any single file that is allowed beside it. */
    private final List<Path> allowed;

    private final boolean isGame;
    private final String description;
    private final String remedy;

    private ServedFileRoot(List<Path> allowed, boolean isGame, String description, String remedy) {
        this.isGame = isGame;
        this.allowed = allowed;
        this.description = description;
        this.remedy = remedy;
    }

    public static ServedFileRoot ofGame(Path folder) {
        return new ServedFileRoot(
                List.of(realPath(folder)), true, "the game's folder", "Copy it into that folder, and use the copy.");
    }

    /**
     * For a map that belongs to no game. Tiled projects keep tilesets beside the folder of maps, so this is the folder
     * above the map's own, or a higher one that holds a Tiled project. It never reaches up to the user's home folder or
     * the root of a disk.
     */
    public static ServedFileRoot ofMap(Path file) {
        return ofMap(file, Path.of(System.getProperty("user.home")));
    }

    /** The same, for a user with this home folder. */
    public static ServedFileRoot ofMap(Path file, Path home) {
        Path absolute = file.toAbsolutePath();
        Path own = realPath(absolute.resolveSibling("."));
        Path folder = own;
        for (Path above : foldersAbove(own, home)) {
            boolean project = !projectsIn(above).isEmpty();
            if (project || folder.equals(own)) {
                folder = above;
            }
            if (project) {
                break;
            }
        }
        return new ServedFileRoot(
                List.of(folder, realPath(absolute)),
                false,
                "the map's project folder, " + folder,
                "Copy it into that folder and use the copy, or save a Tiled project (" + MapFolder.PROJECT_EXTENSION
                        + ") in a folder that holds both.");
    }

    /** Returns the parent folders, nearest first, stopping before the home folder and the root. */
    private static List<Path> foldersAbove(Path own, Path home) {
        Path realHome = realPath(home);
        return Stream.iterate(
                        own.getParent(),
                        above -> above != null && above.getParent() != null && !realHome.startsWith(above),
                        Path::getParent)
                .toList();
    }

    /** Where the Tiled project of a map that belongs to no game may be: its own folder first, and then those above. */
    static List<Path> projectFolders(Path map) {
        Path own = realPath(map.toAbsolutePath().resolveSibling("."));
        return Stream.concat(Stream.of(own), foldersAbove(own, Path.of(System.getProperty("user.home"))).stream())
                .toList();
    }

    /** The same for a map in this folder. */
    List<Path> projectFoldersOf(Path map) {
        if (!isGame) {
            return projectFolders(map);
        }
        Path own = realPath(map.toAbsolutePath().resolveSibling("."));
        return Stream.iterate(own, folder -> folder != null && folder.startsWith(allowed.get(0)), Path::getParent)
                .toList();
    }

    /** The names of the Tiled projects in a folder, sorted. */
    public static List<String> projectsIn(Path folder) {
        String[] names =
                folder.toFile().list((parent, name) -> MapFolder.isProject(name) && new File(parent, name).isFile());
        return names == null ? List.of() : Stream.of(names).sorted().toList();
    }

    /**
     * In the list of files that a map depends on, a path with this name stands for any Tiled project that may later be
     * created in its folder.
     */
    public static boolean isAnyProject(Path path) {
        return path.endsWith(MapFolder.PROJECT_EXTENSION);
    }

    /** Whether the directory entry is inside this folder, even if it is a link to a file outside. */
    public boolean lists(Path file) {
        return realPath(file.toAbsolutePath().resolveSibling(".")).startsWith(allowed.get(0));
    }

    /**
     * Returns why a file may not be used and the remedy, worded to follow its name in a message. Empty if it may be
     * used, or does not exist.
     */
    public Optional<String> problemWith(Path file) throws IOException {
        if (!Files.exists(file)) {
            return Optional.empty();
        }
        Path real = file.toRealPath();
        if (allowed.stream().anyMatch(real::startsWith)) {
            return Optional.empty();
        }
        return Optional.of("is " + real + ", which is outside " + description
                + ". A server sends players nothing from outside it. " + remedy);
    }

    /** A path that does not exist has no links to resolve. Reading it reports the error later. */
    private static Path realPath(Path path) {
        try {
            return path.toRealPath();
        } catch (IOException absent) {
            return path.toAbsolutePath().normalize();
        }
    }
}
