package dev.ninegrid.map.write;

import dev.ninegrid.map.GameMap;
import dev.ninegrid.map.MapPainter;
import dev.ninegrid.map.Portal;
import dev.ninegrid.map.Projection;
import dev.ninegrid.map.files.MapBundle;
import dev.ninegrid.map.geometry.WallGroup;
import dev.ninegrid.map.model.BadMapException;
import dev.ninegrid.map.model.CustomProperties;
import dev.ninegrid.map.model.Layer;
import dev.ninegrid.map.model.MapObject;
import dev.ninegrid.map.model.SparseCells;
import dev.ninegrid.map.model.Tile;
import dev.ninegrid.map.model.TileMap;
import dev.ninegrid.world.Position;
import java.awt.Rectangle;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * Builds the map that clients and recordings get: what is drawn in play, the walls, and the portals' outlines.
 *
 * <p>This class is the allow-list. It makes a new model from those parts alone, so a feature that is added to the
 * readers stays on the server until it is added here. Conventions such as layer names are already applied, so a
 * client needs to know none that is newer than itself.
 */
public final class ClientMap {
    /** A path with no file name, which makes a portal to a map with an empty name. */
    private static final String UNNAMED_DESTINATION = "/";

    private final GameMap map;
    private final TileMap source;
    private final GeometryLayerBuilder geometry;
    private final List<Layer> layers = new ArrayList<>();

    private ClientMap(GameMap map) {
        this.map = map;
        source = map.model();
        geometry = new GeometryLayerBuilder(source.grid());
    }

    /**
     * The main file refers to all the others, which are images.
     *
     * @throws IllegalArgumentException if the result is past a limit, so that no client would open it
     */
    public static MapBundle of(GameMap map) {
        String main = map.name() + ".tmx";
        try {
            String place = map.bundle().main() + ", as written for clients";
            return MapBundle.withoutCopying(main, TmxWriter.write(new ClientMap(map).build(), main, place));
        } catch (BadMapException e) {
            throw new IllegalArgumentException(e.getMessage(), e);
        }
    }

    private TileMap build() {
        for (int i = 0; i < source.layers().size(); i++) {
            MapPainter.Band band = map.band(i);
            if (band != null) {
                addDrawn(source.layers().get(i), band);
            }
        }
        map.wallGroups().forEach(this::addWalls);
        addPortals();
        keepExtent();
        keepPicture();
        return withLayers(List.copyOf(layers));
    }

    private TileMap withLayers(List<Layer> chosen) {
        CustomProperties settings =
                CustomProperties.of(Map.of("cellSize", tiles(map.cellSize()), "unitRadius", tiles(map.unitRadius())));
        return new TileMap(
                source.grid(), source.extent(), chosen, source.background(), source.parallaxOrigin(), settings);
    }

    private static String tiles(int length) {
        return Double.toString((double) length / Position.PER_TILE);
    }

    private void addDrawn(Layer layer, MapPainter.Band band) {
        Layer.Header original = layer.header();
        if (original.opacity() == 0 || original.tint() >>> 24 == 0) {
            return;
        }
        var header = new Layer.Header(
                "",
                "",
                null,
                original.offsetX(),
                original.offsetY(),
                original.parallax(),
                original.opacity(),
                true,
                original.tint(),
                CustomProperties.of(Map.of("band", band.name().toLowerCase(Locale.ROOT))));
        if (layer instanceof Layer.Tiles tiles && tiles.cells().pageCount() > 0) {
            List<Tile> drawnTiles =
                    tiles.palette().stream().map(ClientMap::appearanceOnly).toList();
            layers.add(new Layer.Tiles(header, tiles.cells(), drawnTiles));
        } else if (layer instanceof Layer.Objects objects) {
            List<MapObject> drawn = drawnOf(objects);
            if (!drawn.isEmpty()) {
                layers.add(new Layer.Objects(header, drawn, objects.topDown()));
            }
        } else if (layer instanceof Layer.Image image && !image.picture().isMissing()) {
            layers.add(new Layer.Image(header, image.picture(), image.repeatsX(), image.repeatsY()));
        }
    }

    private static Tile appearanceOnly(Tile tile) {
        Tile.TilesetStyle style = tile.style();
        return new Tile(
                new Tile.TilesetStyle(
                        style.offsetX(),
                        style.offsetY(),
                        style.alignment(),
                        style.fitsGrid(),
                        style.keepsAspect(),
                        null),
                tile.width(),
                tile.height(),
                tile.animation(),
                "",
                CustomProperties.NONE,
                List.of());
    }

    private static List<MapObject> drawnOf(Layer.Objects layer) {
        List<MapObject> drawn = new ArrayList<>();
        for (MapObject object : layer.objects()) {
            Tile tile = object.tile();
            if (object.isDrawn()) {
                drawn.add(new MapObject(
                        0,
                        "",
                        "",
                        tile == null ? MapObject.ShapeType.TEXT : MapObject.ShapeType.RECTANGLE,
                        object.x(),
                        object.y(),
                        object.width(),
                        object.height(),
                        object.rotationDegrees(),
                        List.of(),
                        tile == null ? null : appearanceOnly(tile),
                        object.flips(),
                        tile == null ? object.text() : null,
                        true,
                        object.opacity(),
                        CustomProperties.NONE));
            }
        }
        return drawn;
    }

    private void addWalls(WallGroup walls) {
        CustomProperties collides = CustomProperties.of(
                walls.seeThrough() ? Map.of("collides", "true", "seeThrough", "true") : Map.of("collides", "true"));
        if (walls instanceof WallGroup.OfCells cells) {
            layers.add(geometry.cells(cells, collides));
        } else if (walls instanceof WallGroup.OfShapes) {
            layers.add(geometry.shapes(walls.shapes(), collides));
        }
    }

    /**
     * Adds the portals' outlines and labels, for the minimap and the large map. Authors often hide the whole portal layer, so only a portal
     * whose own object is hidden is left out.
     */
    private void addPortals() {
        List<Portal> portals = map.visiblePortals();
        if (!portals.isEmpty()) {
            layers.add(geometry.portals(portals, CustomProperties.of(Map.of("dest_map", UNNAMED_DESTINATION))));
        }
    }

    /** An infinite map reaches as far as its tiles, and the farthest may be on a layer that is not sent. */
    private void keepExtent() {
        boolean hasTiles = source.layers().stream()
                .anyMatch(layer ->
                        layer instanceof Layer.Tiles tiles && tiles.cells().pageCount() > 0);
        if (hasTiles && TmxWriter.isInfinite(source)) {
            Rectangle extent = source.extent();
            var corners = new SparseCells();
            corners.set(extent.x, extent.y, 1);
            corners.set(extent.x + extent.width - 1, extent.y + extent.height - 1, 1);
            layers.add(geometry.blankTiles(corners));
        }
    }

    /** Any layer's offset enlarges the picture, and so moves the origin of the {@link Projection}. */
    private void keepPicture() {
        Rectangle picture = source.picture();
        if (!withLayers(layers).picture().equals(picture)) {
            Rectangle cells = source.grid().screenBounds(source.extent());
            layers.add(GeometryLayerBuilder.emptyAt(
                    picture.getMinX() - cells.getMinX(), picture.getMinY() - cells.getMinY()));
            layers.add(GeometryLayerBuilder.emptyAt(
                    picture.getMaxX() - cells.getMaxX(), picture.getMaxY() - cells.getMaxY()));
        }
    }
}
