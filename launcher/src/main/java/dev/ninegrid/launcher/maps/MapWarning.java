package dev.ninegrid.launcher.maps;

import com.google.gson.JsonObject;
import dev.ninegrid.map.GameMap;
import dev.ninegrid.map.MapException;
import dev.ninegrid.map.Maps;
import dev.ninegrid.map.files.ServedFileRoot;
import dev.ninegrid.map.write.ClientMap;
import dev.ninegrid.nav.survey.NavMeshSurvey;
import dev.ninegrid.text.UntrustedText;
import dev.ninegrid.text.UserMessage;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.Shape;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A fault that leaves a map playable. */
record MapWarning(WarningKind kind, @Nullable Position place, String message) {
    /** A maze can have thousands of unreachable regions, whose warnings would hide the other kinds. */
    private static final int SHOWN_OF_EACH_KIND = 10;

    enum WarningKind {
        MISSING_MAP,
        MISSING_ENTRY,
        GAME,
        UNUSED_MAP,
        FILE,
        WALLS,
        UNCLEAR_SPAWN,
        BLOCKED_SPAWN,
        UNREACHABLE_PORTAL,
        WRONG_FOLDER,
        BLOCKED_ARRIVAL,
        ARRIVAL_ON_PORTAL,
        ARRIVAL_SEALED_IN,
        SEALED_REGION,
        NARROW_GAP
    }

    /** The worst of each kind come first. */
    static List<MapWarning> of(
            String name,
            Path file,
            ServedFileRoot assets,
            GameMap map,
            List<String> unmatchedWalls,
            NavMeshSurvey survey) {
        var warnings = new ArrayList<MapWarning>();
        refusalByServer(file, assets, map)
                .ifPresent(text -> warnings.add(new MapWarning(WarningKind.FILE, null, text)));
        map.warnings().forEach(text -> warnings.add(new MapWarning(WarningKind.FILE, null, UntrustedText.clean(text))));
        Stream.concat(unmatchedWalls.stream(), map.wallWarnings(name).stream().map(UserMessage::english))
                .forEach(text -> warnings.add(new MapWarning(WarningKind.WALLS, null, text)));
        map.layersSeeThroughInVain().forEach(layer -> warnings.add(seeThroughInVain(layer)));
        map.spawnWarnings(name)
                .forEach(text -> warnings.add(new MapWarning(WarningKind.UNCLEAR_SPAWN, null, text.english())));
        survey.blockedSpawns().forEach(area -> warnings.add(blocked(area)));
        survey.regions().stream().filter(NavMeshSurvey.Region::sealed).forEach(region -> warnings.add(sealed(region)));
        survey.gaps().forEach(gap -> warnings.add(narrow(gap, map.unitRadius())));
        return warnings;
    }

    static MapWarning unused(String map) {
        return new MapWarning(
                WarningKind.UNUSED_MAP,
                null,
                "No portal leads to the map '%s', so a server does not load it. Add a portal, or list it in \"maps\" in game.json."
                        .formatted(map));
    }

    /** Whether it fails the check of a game. */
    boolean isError() {
        return kind == WarningKind.MISSING_MAP || kind == WarningKind.MISSING_ENTRY;
    }

    /** A list for the terminal, by kind. */
    static List<String> lines(List<MapWarning> warnings) {
        var lines = new ArrayList<String>();
        for (WarningKind kind : WarningKind.values()) {
            List<MapWarning> ofKind =
                    warnings.stream().filter(warning -> warning.kind() == kind).toList();
            ofKind.stream()
                    .limit(SHOWN_OF_EACH_KIND)
                    .forEach(warning -> lines.add((warning.isError() ? "- Error: " : "- ") + warning.message()));
            if (ofKind.size() > SHOWN_OF_EACH_KIND) {
                lines.add("  And " + (ofKind.size() - SHOWN_OF_EACH_KIND) + " more like these; --json lists them all.");
            }
        }
        return lines;
    }

    /** Why a server would refuse the map, if it would. A server checks more than that the map opens. */
    private static Optional<String> refusalByServer(Path file, ServedFileRoot assets, GameMap map) {
        try {
            ClientMap.of(Maps.open(file, assets, map.wallNames()));
            return Optional.empty();
        } catch (MapException | IllegalArgumentException refused) {
            return Optional.of("A server would refuse this map. " + refused.getMessage());
        }
    }

    private static MapWarning seeThroughInVain(String layer) {
        return new MapWarning(
                WarningKind.WALLS,
                null,
                ("The layer '%s' marks something as see_through, but nothing that it marks is a wall. Put the mark on"
                                + " the tiles, objects or layer that block, or set collides beside it.")
                        .formatted(UntrustedText.excerpt(layer)));
    }

    private static MapWarning blocked(Shape area) {
        var middle = Position.ofTiles(
                area.points().stream().mapToDouble(Position::tileX).average().orElseThrow(),
                area.points().stream().mapToDouble(Position::tileY).average().orElseThrow());
        return new MapWarning(
                WarningKind.BLOCKED_SPAWN,
                middle,
                "No unit can stand in the spawn area at " + middle + ". Move it clear of the walls.");
    }

    private static MapWarning sealed(NavMeshSurvey.Region region) {
        return new MapWarning(
                WarningKind.SEALED_REGION,
                region.inside(),
                String.format(
                        Locale.ROOT,
                        "%.2f square tiles at %s cannot be reached from where players start. Open a way in, or wall them up.",
                        region.squareTiles(),
                        region.inside()));
    }

    private static MapWarning narrow(NavMeshSurvey.Gap gap, int radius) {
        return new MapWarning(
                WarningKind.NARROW_GAP,
                gap.place(),
                ("The gap at %s is %s tiles wide, too narrow for a unit of radius %s. Widen it to %s, close it, or"
                                + " lower unitRadius.")
                        .formatted(gap.place(), tiles(gap.width()), tiles(radius), tiles(gap.enough())));
    }

    /** A length in world units, as tiles with no needless zero. */
    static String tiles(int length) {
        return BigDecimal.valueOf(length)
                .divide(BigDecimal.valueOf(Position.PER_TILE))
                .toPlainString();
    }

    JsonObject toJson() {
        var json = new JsonObject();
        json.addProperty("kind", kind.name().toLowerCase(Locale.ROOT));
        json.addProperty("message", message);
        if (place != null) {
            json.addProperty("x", place.tileX());
            json.addProperty("y", place.tileY());
        }
        return json;
    }
}
