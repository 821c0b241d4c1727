package dev.ninegrid.map;

import dev.ninegrid.Internal;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * The folder from which a server may take the files that it sends to players. A file counts by where it really is,
 * so neither "..", an absolute path nor a symbolic link leads out of it.
 */
@Internal
public final class AssetFolder {
    private static final String PROJECT_EXTENSION = ".tiled-project";

    /** Real paths: the folder, and any single file that is allowed beside it. */
    private final List<Path> allowed;

    private final String description;
    private final String remedy;

    private AssetFolder(List<Path> allowed, String description, String remedy) {
        this.allowed = allowed;
        this.description = description;
        this.remedy = remedy;
    }

    public static AssetFolder ofGame(Path folder) {
        return new AssetFolder(
                List.of(realPath(folder)), "the game's folder", "Copy it into that folder, and use the copy.");
    }

    /**
     * For a map that belongs to no game. Tiled projects keep tilesets beside the folder of maps, so this is the folder
     * above the map's own, or a higher one that holds a Tiled project. It never reaches up to the user's home folder or
     * the root of a disk.
     */
    public static AssetFolder ofMap(Path file) {
        return ofMap(file, Path.of(System.getProperty("user.home")));
    }

    /** The same, for a user with this home folder. */
    public static AssetFolder ofMap(Path file, Path home) {
        Path absolute = file.toAbsolutePath();
        Path own = realPath(absolute.resolveSibling("."));
        Path realHome = realPath(home);
        Path folder = own;
        for (Path above = own.getParent();
                above != null && above.getParent() != null && !realHome.startsWith(above);
                above = above.getParent()) {
            boolean project = holdsProject(above);
            if (project || folder.equals(own)) {
                folder = above;
            }
            if (project) {
                break;
            }
        }
        return new AssetFolder(
                List.of(folder, realPath(absolute)),
                "the map's project folder, " + folder,
                "Copy it into that folder and use the copy, or save a Tiled project (" + PROJECT_EXTENSION
                        + ") in a folder that holds both.");
    }

    private static boolean holdsProject(Path folder) {
        File[] projects = folder.toFile().listFiles((parent, name) -> name.endsWith(PROJECT_EXTENSION));
        return projects != null && projects.length > 0;
    }

    /** Whether the file's own folder is in this one, wherever the file leads if it is a link. */
    public boolean lists(Path file) {
        return realPath(file.toAbsolutePath().resolveSibling(".")).startsWith(allowed.get(0));
    }

    /** Why a file may not be used, and the remedy, to follow its name in a message. Empty if it does not exist. */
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

    /** What does not exist has no links to follow, and is reported when it is read. */
    private static Path realPath(Path path) {
        try {
            return path.toRealPath();
        } catch (IOException absent) {
            return path.toAbsolutePath().normalize();
        }
    }
}
