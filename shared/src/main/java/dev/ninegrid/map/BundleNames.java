package dev.ninegrid.map;

import dev.ninegrid.map.read.Keys;
import dev.ninegrid.map.read.MapFiles;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Names a map's files in its bundle so that their references still meet, and the server's folders stay unsaid. */
final class BundleNames {
    private BundleNames() {}

    /** Stand-ins take the place of the real folders above the map, as many as its references climb. */
    static MapBundle bundle(String mainKey, MapFiles read) {
        Map<String, byte[]> filesByKey = read.kept();
        int climbs = 0;
        Set<String> taken = new HashSet<>();
        for (String key : filesByKey.keySet()) {
            List<String> parts = List.of(key.split("/", -1));
            climbs = Math.max(climbs, parts.lastIndexOf("..") + 1);
            taken.addAll(parts);
        }
        String standIn = "map";
        for (int number = 2; taken.contains(standIn); number++) {
            standIn = "map" + number;
        }
        String main = (standIn + "/").repeat(climbs) + mainKey;
        Map<String, byte[]> files = new HashMap<>();
        Map<String, List<String>> needs = new HashMap<>();
        filesByKey.forEach((key, file) -> {
            files.put(of(main, key), file);
            needs.put(
                    of(main, key),
                    read.needsOf(key).stream().map(needed -> of(main, needed)).toList());
        });
        return new MapBundle(main, files, needs);
    }

    /** An absolute path is already written in the file that names it, so it gives nothing more away. */
    static String of(String main, String key) {
        return Keys.isAbsolute(key) ? Keys.resolve("", "_absolute/" + key.replace(":", "")) : Keys.resolve(main, key);
    }
}
