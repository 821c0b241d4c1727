package dev.ninegrid.launcher.maps;

import static dev.ninegrid.launcher.maps.MapWarning.tiles;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import dev.ninegrid.map.GameMap;
import dev.ninegrid.map.MapException;
import dev.ninegrid.map.files.ServedFileRoot;
import dev.ninegrid.nav.NavMesh;
import dev.ninegrid.nav.survey.NavMeshSurvey;
import dev.ninegrid.server.game.BakedMap;
import dev.ninegrid.world.Position;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** What {@code map check} finds. */
record MapCheckReport(
        String name, GameMap map, NavMesh mesh, int regions, Duration load, Duration bake, List<MapWarning> warnings) {
    /** Checks a single map. Its portals' destinations are not checked. */
    static MapCheckReport of(Path file, WallsFlag walls) throws MapException {
        MapCheckReport report = of(null, file, ServedFileRoot.ofMap(file), walls);
        var portals = new PortalCheck();
        portals.add(report.name, report.map, report.mesh);
        return report.with(portals);
    }

    /** {@link #with} must follow, once all maps of the game are known. */
    static MapCheckReport inGame(String name, Path file, ServedFileRoot game, WallsFlag walls) throws MapException {
        return of(name, file, game, walls);
    }

    private static MapCheckReport of(@Nullable String nameInGame, Path file, ServedFileRoot assets, WallsFlag walls)
            throws MapException {
        long started = System.nanoTime();
        GameMap map = walls.open(file);
        long loaded = System.nanoTime();
        NavMesh mesh = BakedMap.of(map).mesh();
        long baked = System.nanoTime();
        NavMeshSurvey survey = NavMeshSurvey.of(mesh, map.spawnAreas());
        // In a game, a name of --walls need match in only one map.
        List<String> unmatched = nameInGame == null ? walls.unmatchedIn(map) : List.of();
        String name = nameInGame == null ? map.name() : nameInGame;
        return new MapCheckReport(
                name,
                map,
                mesh,
                survey.regions().size(),
                Duration.ofNanos(loaded - started),
                Duration.ofNanos(baked - loaded),
                MapWarning.of(name, file, assets, map, unmatched, survey));
    }

    /** Adds the portals' warnings, and drops those of sealed ground that a portal leads to. */
    MapCheckReport with(PortalCheck portals) {
        var all = new ArrayList<>(warnings);
        all.removeIf(warning -> warning.kind() == MapWarning.WarningKind.SEALED_REGION
                && portals.isReached(name, Objects.requireNonNull(warning.place())));
        all.addAll(portals.warningsOf(name));
        return new MapCheckReport(name, map, mesh, regions, load, bake, all);
    }

    long errorCount() {
        return warnings.stream().filter(MapWarning::isError).count();
    }

    private int seeThroughWalls() {
        return map.walls().size() - map.opaqueWalls().size();
    }

    JsonObject toJson() {
        var json = new JsonObject();
        json.addProperty("ok", errorCount() == 0);
        json.addProperty("name", name);
        json.addProperty("width", (double) map.bounds().width() / Position.PER_TILE);
        json.addProperty("height", (double) map.bounds().height() / Position.PER_TILE);
        json.addProperty("pixel_width", map.projection().pixelWidth());
        json.addProperty("pixel_height", map.projection().pixelHeight());
        json.addProperty("walls", map.walls().size());
        json.addProperty("see_through_walls", seeThroughWalls());
        json.addProperty("spawn_areas", map.spawnAreas().size());
        json.addProperty("portals", map.portals().size());
        json.addProperty("cell_size", (double) map.cellSize() / Position.PER_TILE);
        json.addProperty("unit_radius", (double) map.unitRadius() / Position.PER_TILE);
        json.addProperty("polygons", mesh.polygonCount());
        json.addProperty("regions", regions);
        json.addProperty("load_ms", load.toMillis());
        json.addProperty("bake_ms", bake.toMillis());
        var unused = new JsonArray();
        map.unused().forEach(unused::add);
        json.add("unused", unused);
        var list = new JsonArray();
        warnings.forEach(warning -> list.add(warning.toJson()));
        json.add("warnings", list);
        return json;
    }

    String toText() {
        var text = new StringJoiner(System.lineSeparator());
        text.add("map          " + name);
        text.add("size         %s x %s tiles, %s x %s pixels"
                .formatted(
                        tiles(map.bounds().width()),
                        tiles(map.bounds().height()),
                        map.projection().pixelWidth(),
                        map.projection().pixelHeight()));
        text.add("walls        " + (map.walls().isEmpty() ? "none" : map.walls().size())
                + (seeThroughWalls() == 0 ? "" : ", " + seeThroughWalls() + " of them see-through"));
        text.add("spawn areas  "
                + (map.spawnAreas().isEmpty()
                        ? "none; players start in the largest region"
                        : map.spawnAreas().size()));
        text.add("portals      " + map.portals().size());
        text.add("cell size    " + tiles(map.cellSize()) + " tiles");
        text.add("unit radius  " + tiles(map.unitRadius()) + " tiles");
        text.add("navmesh      " + count(mesh.polygonCount(), "polygon") + " in " + count(regions, "region"));
        if (!map.unused().isEmpty()) {
            text.add("not used     " + String.join("; ", map.unused()));
        }
        text.add("time         " + load.toMillis() + " ms to load, " + bake.toMillis() + " ms to bake");
        text.add("").add(warnings.isEmpty() ? "No problems found." : count(warnings.size(), "warning") + ":");
        MapWarning.lines(warnings).forEach(text::add);
        return text.toString();
    }

    static String count(long number, String thing) {
        return number + " " + thing + (number == 1 ? "" : "s");
    }
}
