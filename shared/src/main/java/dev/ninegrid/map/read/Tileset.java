package dev.ninegrid.map.read;

import dev.ninegrid.map.model.Animation;
import dev.ninegrid.map.model.Cutout;
import dev.ninegrid.map.model.Flips;
import dev.ninegrid.map.model.IsometricGrid;
import dev.ninegrid.map.model.Limits;
import dev.ninegrid.map.model.MapObject;
import dev.ninegrid.map.model.Picture;
import dev.ninegrid.map.model.Properties;
import dev.ninegrid.map.model.Text;
import dev.ninegrid.map.model.Tile;
import java.awt.geom.Point2D;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One tileset. A tile is built when the map first uses it, so a collection's unused images are never fetched. */
final class Tileset {
    private static final int LAST_ID = ~Flips.ALL;
    private static final List<String> ALIGNMENTS =
            List.of("topleft", "top", "topright", "left", "center", "right", "bottomleft", "bottom", "bottomright");

    private final Node node;
    private final Pictures pictures;
    private final PropertyReader propertyReader;
    private final Properties properties;
    private final Function<Node, List<MapObject>> shapesOf;
    private final Budget distinctTiles;
    private final Tile.Style style;
    private final int tileWidth;
    private final int tileHeight;
    private final int margin;
    private final int spacing;
    private final @Nullable Picture sheet;
    private final Map<Integer, Node> described = new HashMap<>();
    private final Map<Integer, Cutout> cutouts = new HashMap<>();
    private final Map<Integer, Tile> tiles = new HashMap<>();

    Tileset(
            Node node,
            Pictures pictures,
            PropertyReader propertyReader,
            Function<Node, List<MapObject>> shapesOf,
            Budget distinctTiles) {
        this.node = node;
        this.pictures = pictures;
        this.propertyReader = propertyReader;
        properties = propertyReader.ofTileset(node);
        this.shapesOf = shapesOf;
        this.distinctTiles = distinctTiles;
        Node image = node.child("image");
        int least = image == null ? 0 : 1;
        tileWidth = node.integer("tilewidth", least, Limits.IMAGE_SIDE);
        tileHeight = node.integer("tileheight", least, Limits.IMAGE_SIDE);
        margin = node.integer("margin", 0, Limits.IMAGE_SIDE, 0);
        spacing = node.integer("spacing", 0, Limits.IMAGE_SIDE, 0);
        style = styleOf(node);
        sheet = image == null ? null : pictures.of(image);
        for (Node tile : node.all("tile")) {
            // Old JSON describes a tile in two places.
            Node earlier = described.putIfAbsent(tile.integer("id", 0, LAST_ID), tile);
            if (earlier != null) {
                earlier.children.addAll(tile.children);
                earlier.attributes.putAll(tile.attributes);
            }
        }
    }

    private static Tile.Style styleOf(Node node) {
        Node offset = node.child("tileoffset");
        Node grid = node.child("grid");
        int alignment = ALIGNMENTS.indexOf(Text.key(node.string("objectalignment")));
        return new Tile.Style(
                offset == null ? 0 : offset.integer("x", -Limits.IMAGE_SIDE, Limits.IMAGE_SIDE, 0),
                offset == null ? 0 : offset.integer("y", -Limits.IMAGE_SIDE, Limits.IMAGE_SIDE, 0),
                alignment < 0 ? null : new Point2D.Double(alignment % 3 * 0.5, Math.floorDiv(alignment, 3) * 0.5),
                node.word("tilerendersize", "tile", "grid").equals("grid"),
                !node.word("fillmode", "stretch", "preserve-aspect-fit").equals("stretch"),
                grid != null
                                && grid.word("orientation", "orthogonal", "isometric")
                                        .equals("isometric")
                        ? new IsometricGrid(
                                grid.integer("width", 1, Limits.IMAGE_SIDE),
                                grid.integer("height", 1, Limits.IMAGE_SIDE),
                                1)
                        : null);
    }

    Properties properties() {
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
        Cutout cutout = cutout(id);
        if (cutout == null) {
            return null;
        }
        distinctTiles.spend(1, node.file.shown());
        Node about = described.getOrDefault(id, new Node(node.file, "", "tile"));
        Node shapes = about.child("objectgroup");
        tile = new Tile(
                style,
                cutout.width(),
                cutout.height(),
                animation(about, cutout),
                about.type(),
                propertyReader.ofTile(about, properties),
                shapes == null ? List.of() : shapesOf.apply(shapes));
        tiles.put(id, tile);
        return tile;
    }

    private Animation animation(Node tile, Cutout own) {
        Node animation = tile.child("animation");
        List<Animation.Frame> frames = new ArrayList<>();
        for (Node frame : animation == null ? List.<Node>of() : animation.all("frame")) {
            Cutout cutout = cutout(frame.integer("tileid", 0, LAST_ID));
            if (cutout == null) {
                throw frame.error("an animation shows tile " + frame.string("tileid") + ", which the tileset "
                        + Text.quote(name()) + " does not have. Remove that frame in Tiled's animation editor.");
            }
            frames.add(new Animation.Frame(cutout, frame.integer("duration", 0, Integer.MAX_VALUE, 0)));
        }
        return frames.isEmpty() ? Animation.still(own) : new Animation(frames);
    }

    private @Nullable Cutout cutout(int id) {
        return cutouts.computeIfAbsent(id, key -> sheet == null ? fromCollection(id) : fromSheet(sheet, id));
    }

    /** As in Tiled, the image's real size counts, not the one that the tileset remembers. */
    private @Nullable Cutout fromSheet(Picture picture, int id) {
        int columns = (picture.width() - margin + spacing) / (tileWidth + spacing);
        int rows = (picture.height() - margin + spacing) / (tileHeight + spacing);
        int count = Math.max(0, columns) * Math.max(0, rows);
        if (picture.isMissing()) {
            int remembered = node.integer("tilecount", 0, LAST_ID, 0);
            boolean mayExist = id < Math.max(count, remembered) || (count == 0 && remembered == 0);
            return mayExist ? new Cutout(picture, 0, 0, tileWidth, tileHeight) : null;
        }
        if (id >= count) {
            return null;
        }
        return new Cutout(
                picture,
                margin + id % columns * (tileWidth + spacing),
                margin + id / columns * (tileHeight + spacing),
                tileWidth,
                tileHeight);
    }

    private @Nullable Cutout fromCollection(int id) {
        Node tile = described.get(id);
        Node image = tile == null ? null : tile.child("image");
        if (tile == null || image == null) {
            return null;
        }
        Picture picture = pictures.of(image);
        int width = tile.integer("width", 0, Limits.IMAGE_SIDE, 0);
        int height = tile.integer("height", 0, Limits.IMAGE_SIDE, 0);
        return new Cutout(
                picture,
                picture.isMissing() ? 0 : tile.integer("x", 0, Limits.IMAGE_SIDE, 0),
                picture.isMissing() ? 0 : tile.integer("y", 0, Limits.IMAGE_SIDE, 0),
                width > 0 ? width : picture.width() > 0 ? picture.width() : Math.max(1, tileWidth),
                height > 0 ? height : picture.height() > 0 ? picture.height() : Math.max(1, tileHeight));
    }
}
