package dev.ninegrid.map;

import dev.ninegrid.Internal;
import dev.ninegrid.map.files.MapBundle;
import dev.ninegrid.map.files.MapFileKeys;
import dev.ninegrid.map.geometry.SpawnAreaFinder;
import dev.ninegrid.map.geometry.WallFinder;
import dev.ninegrid.map.geometry.WallGroup;
import dev.ninegrid.map.geometry.WallNameSuggester;
import dev.ninegrid.map.geometry.WallNames;
import dev.ninegrid.map.geometry.WorldShapeBuilder;
import dev.ninegrid.map.model.CustomProperties;
import dev.ninegrid.map.model.MapObject;
import dev.ninegrid.map.model.MapText;
import dev.ninegrid.map.model.TileMap;
import dev.ninegrid.text.UserMessage;
import dev.ninegrid.world.Bounds;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.Shape;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An opened map: what a server needs to run it, and what a {@link MapPainter} needs to draw it. Immutable. */
public final class GameMap {
    private static final int DEFAULT_CELL_SIZE = 32 * Position.PER_TILE;
    private static final int DEFAULT_RADIUS = 300;

    /** The passage from one hexagon to the next is only 0.577 tiles wide. */
    private static final int DEFAULT_HEXAGONAL_RADIUS = 250;

    private final TileMap model;
    private final MapBundle bundle;
    private final List<UserMessage> warnings;
    private final List<String> unused;
    private final List<Path> files;
    private final Projection projection;
    private final Bounds bounds;
    private final WallNames wallNames;
    private final List<WallGroup> wallGroups;
    private final List<Shape> walls;
    private final List<Shape> spawnAreas;
    private final List<Portal> portals;
    private final List<Area> areas;
    private final List<UnitObject> unitObjects;
    private final List<MapPainter.@Nullable Band> bands;
    private final int cellSize;
    private final int unitRadius;

    GameMap(
            TileMap source,
            MapBundle bundle,
            List<String> warnings,
            List<String> unused,
            List<Path> files,
            WallNames wallNames) {
        this.wallNames = wallNames;
        model = UnitObjectFinder.removedFrom(source);
        this.bundle = bundle;
        this.unused = unused;
        this.warnings = Stream.concat(
                        warnings.stream().map(UserMessage::plain), UnitObjectFinder.warningsOf(source).stream())
                .toList();
        this.files = files.stream().distinct().toList();
        projection = new Projection(model);
        var shapeBuilder = new WorldShapeBuilder(model);
        bounds = shapeBuilder.bounds();
        wallGroups = WallFinder.of(model, shapeBuilder, wallNames);
        walls = wallGroups.stream().flatMap(group -> group.shapes().stream()).toList();
        spawnAreas = SpawnAreaFinder.of(model, shapeBuilder);
        portals = PortalFinder.of(source, shapeBuilder, object -> true);
        areas = AreaFinder.of(source, shapeBuilder);
        unitObjects = UnitObjectFinder.of(source, shapeBuilder, bundle.main());
        bands = LayerBandAssigner.of(model);
        cellSize = length(model, "cellsize", 4, 1_000, DEFAULT_CELL_SIZE);
        unitRadius = length(
                model,
                "unitradius",
                0,
                10,
                model.grid().hasHexagonalCells() ? DEFAULT_HEXAGONAL_RADIUS : DEFAULT_RADIUS);
    }

    private static int length(TileMap model, String key, double leastTiles, double mostTiles, int otherwise) {
        CustomProperties.Property value = model.properties().get(key);
        return value == null ? otherwise : (int) Math.round(value.tiles(leastTiles, mostTiles) * Position.PER_TILE);
    }

    /** The file's name without its extension. */
    public String name() {
        String file = MapFileKeys.fileName(bundle.main());
        int dot = file.lastIndexOf('.');
        return MapText.printable(dot > 0 ? file.substring(0, dot) : file);
    }

    /** The rectangle that units must stay inside. */
    public Bounds bounds() {
        return bounds;
    }

    /** The shapes that block movement. They may overlap, and extend beyond the bounds. */
    public List<Shape> walls() {
        return walls;
    }

    /** Those of the {@link #walls} that also block sight and projectiles: all that are not marked as see-through. */
    public List<Shape> opaqueWalls() {
        return wallGroups.stream()
                .filter(group -> !group.seeThrough())
                .flatMap(group -> group.shapes().stream())
                .toList();
    }

    /** Where players start; empty if the map does not say. A spawn point is a polyline of one point. */
    public List<Shape> spawnAreas() {
        return spawnAreas;
    }

    public List<Portal> portals() {
        return portals;
    }

    public List<Area> areas() {
        return areas;
    }

    /** The objects that spawn units. They are not drawn, and are neither walls nor spawn areas. */
    @Internal
    public List<UnitObject> unitObjects() {
        return unitObjects;
    }

    /** One of the map's own custom properties, found as by {@link Area#property}. */
    public Optional<String> property(String name) {
        return Optional.ofNullable(properties().get(MapText.key(name)));
    }

    /** The map's custom properties, keyed by {@link Area#key}. */
    @Internal
    public Map<String, String> properties() {
        return model.properties().texts();
    }

    /** The side of an AOI cell, in world units. */
    public int cellSize() {
        return cellSize;
    }

    /** The radius of a unit, in world units. */
    public int unitRadius() {
        return unitRadius;
    }

    public Projection projection() {
        return projection;
    }

    /**
     * The files that the map was read from, by their paths relative to the main file. A server does not send these, but
     * a reduced copy that {@code ClientMap} builds.
     */
    @Internal
    public MapBundle bundle() {
        return bundle;
    }

    /** Problems that leave the map playable, such as a missing image. Each message can be shown to the user. */
    public List<String> warnings() {
        return UserMessage.englishOf(warnings);
    }

    /** The {@link #warnings}, in a form that can be translated. */
    @Internal
    public List<UserMessage> warningMessages() {
        return warnings;
    }

    /** The features of its files that make no difference in play, such as the editor's settings. */
    @Internal
    public List<String> unused() {
        return unused;
    }

    /** The absolute paths that were read or looked for; empty unless the map came from disk. */
    @Internal
    public List<Path> files() {
        return files;
    }

    /**
     * Warnings for the map's author: that the map has no walls, or names wall layers or properties that do not exist.
     */
    @Internal
    public List<UserMessage> wallWarnings(String nameInGame) {
        return WallNameSuggester.warningsFor(model, nameInGame, hasWalls());
    }

    /** The names of the layers that mark something as see-through, but no wall. */
    @Internal
    public List<String> layersSeeThroughInVain() {
        return WallFinder.layersMarkedInVain(model, wallNames);
    }

    /** Warnings for the map's author: that some spawn areas may not be meant for players. */
    @Internal
    public List<UserMessage> spawnWarnings(String nameInGame) {
        return SpawnAreaFinder.warningsFor(model, nameInGame);
    }

    /** The extra wall names that the map was opened with. */
    @Internal
    public WallNames wallNames() {
        return wallNames;
    }

    /** Whether the map has any walls, not counting those along the edge of a staggered map. */
    private boolean hasWalls() {
        return wallGroups.stream().anyMatch(group -> !(group instanceof WallGroup.MapEdge));
    }

    /** The portals that are not hidden objects. */
    @Internal
    public List<Portal> visiblePortals() {
        return PortalFinder.of(model, new WorldShapeBuilder(model), MapObject::visible);
    }

    /** The map as its editor shows it, without the unit objects. */
    @Internal
    public TileMap model() {
        return model;
    }

    @Internal
    public List<WallGroup> wallGroups() {
        return wallGroups;
    }

    /** Null for a layer that is not drawn in play. */
    @Internal
    public MapPainter.@Nullable Band band(int layer) {
        return bands.get(layer);
    }
}
