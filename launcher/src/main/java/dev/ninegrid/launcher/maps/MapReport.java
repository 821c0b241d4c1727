package dev.ninegrid.launcher.maps;

import static dev.ninegrid.launcher.maps.MapWarning.tiles;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import dev.ninegrid.map.GameMap;
import dev.ninegrid.map.MapException;
import dev.ninegrid.nav.NavMesh;
import dev.ninegrid.nav.Survey;
import dev.ninegrid.server.game.BakedMap;
import dev.ninegrid.world.Position;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.StringJoiner;

/** What {@code map check} finds. */
record MapReport(GameMap map, int polygons, int regions, Duration load, Duration bake, List<MapWarning> warnings) {
    /** A maze can have thousands of sealed pockets, which would bury the other kinds. */
    private static final int SHOWN_OF_EACH_KIND = 10;

    static MapReport of(Path file, WallsFlag walls) throws MapException {
        long started = System.nanoTime();
        GameMap map = walls.open(file);
        long loaded = System.nanoTime();
        NavMesh mesh = BakedMap.of(map).mesh();
        long baked = System.nanoTime();
        Survey survey = Survey.of(mesh, map.spawnAreas());
        return new MapReport(
                map,
                mesh.polygonCount(),
                survey.regions().size(),
                Duration.ofNanos(loaded - started),
                Duration.ofNanos(baked - loaded),
                MapWarning.of(file, map, walls, survey));
    }

    String toJson() {
        var json = new JsonObject();
        json.addProperty("ok", true);
        json.addProperty("name", map.name());
        json.addProperty("width", (double) map.bounds().width() / Position.PER_TILE);
        json.addProperty("height", (double) map.bounds().height() / Position.PER_TILE);
        json.addProperty("pixel_width", map.projection().pixelWidth());
        json.addProperty("pixel_height", map.projection().pixelHeight());
        json.addProperty("walls", map.walls().size());
        json.addProperty("spawn_areas", map.spawnAreas().size());
        json.addProperty("portals", map.portals().size());
        json.addProperty("cell_size", (double) map.cellSize() / Position.PER_TILE);
        json.addProperty("unit_radius", (double) map.unitRadius() / Position.PER_TILE);
        json.addProperty("polygons", polygons);
        json.addProperty("regions", regions);
        json.addProperty("load_ms", load.toMillis());
        json.addProperty("bake_ms", bake.toMillis());
        var unused = new JsonArray();
        map.unused().forEach(unused::add);
        json.add("unused", unused);
        var list = new JsonArray();
        warnings.forEach(warning -> list.add(warning.toJson()));
        json.add("warnings", list);
        return json.toString();
    }

    String toText() {
        var text = new StringJoiner(System.lineSeparator());
        text.add("map          " + map.name());
        text.add("size         %s x %s tiles, %s x %s pixels"
                .formatted(
                        tiles(map.bounds().width()),
                        tiles(map.bounds().height()),
                        map.projection().pixelWidth(),
                        map.projection().pixelHeight()));
        text.add("walls        " + (map.walls().isEmpty() ? "none" : map.walls().size()));
        text.add("spawn areas  "
                + (map.spawnAreas().isEmpty()
                        ? "none; players start in the largest region"
                        : map.spawnAreas().size()));
        text.add("portals      " + map.portals().size());
        text.add("cell size    " + tiles(map.cellSize()) + " tiles");
        text.add("unit radius  " + tiles(map.unitRadius()) + " tiles");
        text.add("navmesh      " + count(polygons, "polygon") + " in " + count(regions, "region"));
        if (!map.unused().isEmpty()) {
            text.add("not used     " + String.join("; ", map.unused()));
        }
        text.add("time         " + load.toMillis() + " ms to load, " + bake.toMillis() + " ms to bake");
        text.add("").add(warnings.isEmpty() ? "No problems found." : count(warnings.size(), "warning") + ":");
        for (MapWarning.Kind kind : MapWarning.Kind.values()) {
            List<MapWarning> ofKind =
                    warnings.stream().filter(warning -> warning.kind() == kind).toList();
            ofKind.stream().limit(SHOWN_OF_EACH_KIND).forEach(warning -> text.add("- " + warning.message()));
            if (ofKind.size() > SHOWN_OF_EACH_KIND) {
                text.add("  And " + (ofKind.size() - SHOWN_OF_EACH_KIND) + " more like these; --json lists them all.");
            }
        }
        return text.toString();
    }

    private static String count(int number, String thing) {
        return number + " " + thing + (number == 1 ? "" : "s");
    }
}
