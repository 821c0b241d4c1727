package dev.ninegrid.bench.paths;

import dev.ninegrid.map.GameMap;
import dev.ninegrid.map.MapException;
import dev.ninegrid.map.Maps;
import dev.ninegrid.nav.NavMesh;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A map of the Moving AI Lab's benchmark, with its queries. */
public record GridMap(GameMap map, List<BenchmarkQuery> queries) {

    /** Ends the program with a message unless the folder has all of these maps. */
    public static void requireIn(Path folder, List<String> names) {
        for (String name : names) {
            if (!Files.isRegularFile(folder.resolve(name + ".map"))
                    || !Files.isRegularFile(folder.resolve(name + ".tsv"))) {
                System.err.printf(
                        "Cannot find the grid map %s in %s. Give the folder that holds NAME.map and NAME.tsv for each of %s.%n",
                        name, folder, names);
                System.exit(2);
            }
        }
    }

    public static GridMap read(Path folder, String name) throws IOException, MapException {
        Path file = folder.resolve(name + ".map");
        return new GridMap(Maps.open(file), BenchmarkQuery.forMap(file));
    }

    public NavMesh bake(int radius) {
        return NavMesh.bake(map.bounds(), map.walls(), radius);
    }
}
