package dev.ninegrid.map;

import dev.ninegrid.map.files.MapFileKeys;
import dev.ninegrid.map.files.MapFolder;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;

/** The files of a map in a {@link MapSource}, which is never asked for anything above its root. */
record MapSourceFolder(String main, MapSource source) implements MapFolder {
    @Override
    public InputStream open(String key) throws IOException {
        String name = describe(key);
        InputStream in = isAboveRoot(name) ? null : source.open(name);
        if (in == null) { // As Class.getResourceAsStream answers.
            throw new FileNotFoundException(name);
        }
        return in;
    }

    private static boolean isAboveRoot(String name) {
        return (name + "/").startsWith("../");
    }

    @Override
    public List<String> projects() throws IOException {
        String path = MapFileKeys.resolve("", main);
        String up = "";
        for (int end = path.length(); end >= 0 && !isAboveRoot(path); up += "../") {
            end = path.lastIndexOf('/', end - 1);
            List<String> names = source.list(path.substring(0, end + 1));
            List<String> keys =
                    names.stream().filter(MapFolder::isProject).map(up::concat).toList();
            if (!keys.isEmpty()) {
                return keys;
            }
        }
        return List.of();
    }

    @Override
    public String describe(String key) {
        // Recordings of the first release keep files that a map names by absolute paths under this name.
        return MapFileKeys.isAbsolute(key)
                ? MapFileKeys.resolve("", "_absolute/" + key.replace(":", ""))
                : MapFileKeys.resolve(main, key);
    }
}
