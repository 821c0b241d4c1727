package dev.ninegrid.map.files;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Where a map's files come from. A key is a {@link MapFileKeys key}. */
public interface MapFolder {
    String PROJECT_EXTENSION = ".tiled-project";

    /** macOS leaves a file named "._x" beside each "x" on some disks and in archives. */
    static boolean isProject(String fileName) {
        return fileName.toLowerCase(Locale.ROOT).endsWith(PROJECT_EXTENSION) && !fileName.startsWith("._");
    }

    /** The keys of the Tiled projects in the nearest folder that has any, from the map's own upward. */
    default List<String> projects() throws IOException {
        return List.of();
    }

    /** The name of a Tiled project that lies above the folder from which files may be taken, if there is one. */
    default Optional<String> projectOutOfReach() {
        return Optional.empty();
    }

    InputStream open(String key) throws IOException;

    /** The file's name in messages. */
    String describe(String key);
}
