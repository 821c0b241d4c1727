package dev.ninegrid.map.read;

import dev.ninegrid.map.model.CustomProperties;
import dev.ninegrid.map.model.FlipFlags;
import dev.ninegrid.map.model.ImageRegion;
import dev.ninegrid.map.model.IsometricGrid;
import dev.ninegrid.map.model.LimitCounter;
import dev.ninegrid.map.model.MapImage;
import dev.ninegrid.map.model.MapLimits;
import dev.ninegrid.map.model.MapObject;
import dev.ninegrid.map.model.MapText;
import dev.ninegrid.map.model.Tile;
import dev.ninegrid.map.model.TileAnimation;
import java.awt.geom.Point2D;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Reads the tiles of one tileset. A tile is built when the map first uses it, so a collection's unused images are never
 * loaded.
 */
final class TilesetReader {
    private static final int LAST_ID = ~FlipFlags.ALL;
    private static final List<String> ALIGNMENTS =
            List.of("topleft", "top", "topright", "left", "center", "right", "bottomleft", "bottom", "bottomright");

    private final TmxElement node;
    private final MapImageLoader images;
    private final PropertyReader propertyReader;
    private final CustomProperties properties;
    private final Function<TmxElement, List<MapObject>> shapesOf;
    private final LimitCounter distinctTiles;
    private final Tile.TilesetStyle style;
    private final int tileWidth;
    private final int tileHeight;
    private final int margin;
    private final int spacing;
    private final @Nullable MapImage sheet;
    private final Map<Integer, TmxElement> described = new HashMap<>();
    private final Map<Integer, ImageRegion> regions = new HashMap<>();
    private final Map<Integer, Tile> tiles = new HashMap<>();

    TilesetReader(
            TmxElement node,
            MapImageLoader images,
            PropertyReader propertyReader,
            Function<TmxElement, List<MapObject>> shapesOf,
            LimitCounter distinctTiles) {
        this.node = node;
        this.images = images;
        this.propertyReader = propertyReader;
        properties = propertyReader.ofTileset(node);
        this.shapesOf = shapesOf;
        this.distinctTiles = distinctTiles;
        TmxElement image = node.child("image");
        int least = image == null ? 0 : 1;
        tileWidth = node.integer("tilewidth", least, MapLimits.IMAGE_SIDE);
        tileHeight = node.integer("tileheight", least, MapLimits.IMAGE_SIDE);
        margin = node.integer("margin", 0, MapLimits.IMAGE_SIDE, 0);
        spacing = node.integer("spacing", 0, MapLimits.IMAGE_SIDE, 0);
        style = styleOf(node);
        sheet = image == null ? null : images.of(image);
        for (TmxElement tile : node.all("tile")) {
            // Old JSON describes a tile in two places.
            TmxElement earlier = described.putIfAbsent(tile.integer("id", 0, LAST_ID), tile);
            if (earlier != null) {
                earlier.children.addAll(tile.children);
                earlier.attributes.putAll(tile.attributes);
            }
        }
    }

    private static Tile.TilesetStyle styleOf(TmxElement node) {
        TmxElement offset = node.child("tileoffset");
        TmxElement grid = node.child("grid");
        int alignment = ALIGNMENTS.indexOf(MapText.key(node.string("objectalignment")));
        return new Tile.TilesetStyle(
                offset == null ? 0 : offset.integer("x", -MapLimits.IMAGE_SIDE, MapLimits.IMAGE_SIDE, 0),
                offset == null ? 0 : offset.integer("y", -MapLimits.IMAGE_SIDE, MapLimits.IMAGE_SIDE, 0),
                alignment < 0 ? null : new Point2D.Double(alignment % 3 * 0.5, Math.floorDiv(alignment, 3) * 0.5),
                node.word("tilerendersize", "tile", "grid").equals("grid"),
                !node.word("fillmode", "stretch", "preserve-aspect-fit").equals("stretch"),
                grid != null
                                && grid.word("orientation", "orthogonal", "isometric")
                                        .equals("isometric")
                        ? new IsometricGrid(
                                grid.integer("width", 1, MapLimits.IMAGE_SIDE),
                                grid.integer("height", 1, MapLimits.IMAGE_SIDE),
                                1)
                        : null);
    }

    CustomProperties properties() {
        return properties;
    }

    String name() {
        return node.string("name");
    }

    @Nullable
    Tile tile(int id) {
        Tile tile = tiles.get(id);
        if (tile != null) {
            return tile;
        }
        ImageRegion region = cutout(id);
        if (region == null) {
            return null;
        }
        distinctTiles.add(1, node.file.shown());
        TmxElement about = described.getOrDefault(id, new TmxElement(node.file, "", "tile"));
        TmxElement shapes = about.child("objectgroup");
        tile = new Tile(
                style,
                region.width(),
                region.height(),
                animation(about, region),
                about.type(),
                propertyReader.ofTile(about, properties),
                shapes == null ? List.of() : shapesOf.apply(shapes));
        tiles.put(id, tile);
        return tile;
    }

    private TileAnimation animation(TmxElement tile, ImageRegion own) {
        TmxElement animation = tile.child("animation");
        List<TileAnimation.AnimationFrame> frames = new ArrayList<>();
        for (TmxElement frame : animation == null ? List.<TmxElement>of() : animation.all("frame")) {
            ImageRegion region = cutout(frame.integer("tileid", 0, LAST_ID));
            if (region == null) {
                throw frame.error("an animation shows tile " + frame.string("tileid") + ", which the tileset "
                        + MapText.quote(name()) + " does not have. Remove that frame in Tiled's animation editor.");
            }
            frames.add(new TileAnimation.AnimationFrame(region, frame.integer("duration", 0, Integer.MAX_VALUE, 0)));
        }
        return frames.isEmpty() ? TileAnimation.still(own) : new TileAnimation(frames);
    }

    private @Nullable ImageRegion cutout(int id) {
        return regions.computeIfAbsent(id, key -> sheet == null ? fromCollection(id) : fromSheet(sheet, id));
    }

    /** As in Tiled, the image's real size counts, not the size that the tileset file records. */
    private @Nullable ImageRegion fromSheet(MapImage picture, int id) {
        int columns = (picture.width() - margin + spacing) / (tileWidth + spacing);
        int rows = (picture.height() - margin + spacing) / (tileHeight + spacing);
        int count = Math.max(0, columns) * Math.max(0, rows);
        if (picture.isMissing()) {
            int remembered = node.integer("tilecount", 0, LAST_ID, 0);
            boolean mayExist = id < Math.max(count, remembered) || (count == 0 && remembered == 0);
            return mayExist ? new ImageRegion(picture, 0, 0, tileWidth, tileHeight) : null;
        }
        if (id >= count) {
            return null;
        }
        return new ImageRegion(
                picture,
                margin + id % columns * (tileWidth + spacing),
                margin + id / columns * (tileHeight + spacing),
                tileWidth,
                tileHeight);
    }

    private @Nullable ImageRegion fromCollection(int id) {
        TmxElement tile = described.get(id);
        TmxElement image = tile == null ? null : tile.child("image");
        if (tile == null || image == null) {
            return null;
        }
        MapImage picture = images.of(image);
        int width = tile.integer("width", 0, MapLimits.IMAGE_SIDE, 0);
        int height = tile.integer("height", 0, MapLimits.IMAGE_SIDE, 0);
        return new ImageRegion(
                picture,
                picture.isMissing() ? 0 : tile.integer("x", 0, MapLimits.IMAGE_SIDE, 0),
                picture.isMissing() ? 0 : tile.integer("y", 0, MapLimits.IMAGE_SIDE, 0),
                width > 0 ? width : picture.width() > 0 ? picture.width() : Math.max(1, tileWidth),
                height > 0 ? height : picture.height() > 0 ? picture.height() : Math.max(1, tileHeight));
    }
}
