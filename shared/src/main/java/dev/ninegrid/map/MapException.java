package dev.ninegrid.map;

import dev.ninegrid.Internal;
import java.nio.file.Path;
import java.util.List;

/**
 * A map cannot be used. The message names the file, the place, the cause and the remedy, and can be shown to the user.
 */
public final class MapException extends Exception {
    private static final long serialVersionUID = 1;

    private final transient List<Path> files;

    @Internal
    public MapException(String message) {
        this(message, List.of());
    }

    MapException(String message, List<Path> files) {
        super(message);
        this.files = files.stream().distinct().toList();
    }

    /** The absolute paths that were read or looked for before the error. A change to one of them may fix it. */
    @Internal
    public List<Path> files() {
        return files;
    }

    @Override
    public String getMessage() {
        return String.valueOf(super.getMessage());
    }
}
