package dev.ninegrid.map.files;

import dev.ninegrid.map.model.MapLimits;
import dev.ninegrid.map.model.MapText;
import java.io.ByteArrayInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** Every file that a map needs, by relative name. Immutable. */
public final class MapBundle {
    public static final int MAX_FILES = MapLimits.FILES;

    /** Of all files together. */
    public static final int MAX_BYTES = MapLimits.BYTES;

    private final String main;
    private final SortedMap<String, byte[]> files;

    private MapBundle(String main, Map<String, byte[]> files) {
        this.main = main;
        this.files = new TreeMap<>(files);
    }

    /**
     * Copies the files. Their names are only ever compared, never used as paths.
     *
     * @throws IllegalArgumentException past {@link #MAX_FILES} or {@link #MAX_BYTES}
     */
    public static MapBundle of(String main, Map<String, byte[]> files) {
        long bytes = files.values().stream().mapToLong(file -> file.length).sum();
        if (files.size() > MAX_FILES || bytes > MAX_BYTES) {
            throw new IllegalArgumentException(
                    "A map of " + files.size() + " files and " + bytes + " bytes is past the limit of " + MAX_FILES
                            + " files and " + MAX_BYTES + " bytes. Use fewer or smaller images.");
        }
        var bundle = new MapBundle(main, files);
        bundle.files.replaceAll((name, file) -> file.clone());
        return bundle;
    }

    /** Keeps the arrays themselves, which the caller must not change afterwards, and checks no limits. */
    public static MapBundle withoutCopying(String main, Map<String, byte[]> files) {
        return new MapBundle(main, files);
    }

    /** The name of the map's own file. */
    public String main() {
        return main;
    }

    /** In alphabetical order, the main file among them. */
    public List<String> names() {
        return List.copyOf(files.keySet());
    }

    /**
     * A copy of one file.
     *
     * @throws IllegalArgumentException if the name is not one of {@link #names}
     */
    public byte[] read(String name) {
        byte[] file = files.get(name);
        if (file == null) {
            throw new IllegalArgumentException(
                    "The map has no file " + MapText.printable(MapText.quote(name)) + ". Ask for one of its names().");
        }
        return file.clone();
    }

    public InputStream open(String name) throws IOException {
        byte[] file = files.get(name);
        if (file == null) {
            throw new FileNotFoundException(name);
        }
        return new ByteArrayInputStream(file);
    }
}
