package dev.ninegrid.map;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;

/** Files that are not on a disk, such as a jar's resources. */
@FunctionalInterface
public interface MapSource {
    /**
     * Opens a file, or throws {@link java.io.FileNotFoundException}.
     *
     * @param relativeName with forward slashes, from where the main file's name starts; it never leads above that
     */
    InputStream open(String relativeName) throws IOException;

    /**
     * The names of the files in a folder, among which the map's {@code .tiled-project} is looked for. A source that
     * lists nothing gives its maps no class defaults.
     *
     * @param relativeFolder empty, or ending in a slash
     */
    default List<String> list(String relativeFolder) throws IOException {
        return List.of();
    }
}
