package dev.ninegrid.map.write;

import dev.ninegrid.map.model.BadMapException;
import dev.ninegrid.map.model.FlipFlags;
import dev.ninegrid.map.model.IsometricGrid;
import dev.ninegrid.map.model.Layer;
import dev.ninegrid.map.model.LimitCounter;
import dev.ninegrid.map.model.MapLimits;
import dev.ninegrid.map.model.MapObject;
import dev.ninegrid.map.model.MapText;
import dev.ninegrid.map.model.OrthogonalGrid;
import dev.ninegrid.map.model.StaggeredGrid;
import dev.ninegrid.map.model.Tile;
import dev.ninegrid.map.model.TileGrid;
import dev.ninegrid.map.model.TileMap;
import java.awt.Rectangle;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.Deflater;

/**
 * Writes a map as one TMX file and its images. Equal maps give equal bytes.
 *
 * <p>It writes geometry, appearance and each part's own properties. It has no way to write a name, a class, an id or a
 * path of the map's source.
 */
final class TmxWriter {
    private static final String SPLIT = "Split it into several maps, or merge layers.";

    private final TileMap map;
    private final String place;
    private final XmlOutput xml;
    private final ImageFiles images = new ImageFiles();
    private final TilesetWriter tilesets;
    private final LimitCounter layers = new LimitCounter(MapLimits.LAYERS, "layers", "Merge some.");
    private final LimitCounter cells = new LimitCounter(MapLimits.CELLS, "cells in its tile layers", SPLIT);

    private TmxWriter(TileMap map, String place) {
        this.map = map;
        this.place = place;
        xml = new XmlOutput(place);
        tilesets = new TilesetWriter(map.layers(), images, place);
    }

    /**
     * Returns the files by name.
     *
     * @param place names the map in errors
     * @throws BadMapException if the result would be past the {@link MapLimits}, so that no reader would open it
     */
    static Map<String, byte[]> write(TileMap map, String fileName, String place) {
        var writer = new TmxWriter(map, place);
        byte[] tmx = writer.writeMap();
        Map<String, byte[]> files = new HashMap<>(writer.images.byName());
        files.put(fileName, tmx);

        new LimitCounter(MapLimits.FILES, "files", "Pack single images into tile sheets.").add(files.size(), place);
        var bytes = new LimitCounter(MapLimits.BYTES, "bytes of files", "Use fewer or smaller images.");
        for (byte[] file : files.values()) {
            new LimitCounter(MapLimits.FILE_BYTES, "bytes in one file", "Split the map, or its largest image.")
                    .add(file.length, place);
            bytes.add(file.length, place);
        }
        return files;
    }

    /** Whether a reader takes the map's extent from the cells of its tile layers, since no size can state it. */
    static boolean isInfinite(TileMap map) {
        Rectangle extent = map.extent();
        return extent.x != 0 || extent.y != 0 || rowsOf(map) != extent.height;
    }

    /** An isometric map's height sets its origin on the screen, even where the map is infinite. */
    private static int rowsOf(TileMap map) {
        return map.grid() instanceof IsometricGrid isometric ? isometric.rows() : map.extent().height;
    }

    private byte[] writeMap() {
        xml.start("map")
                .set("width", map.extent().width)
                .set("height", rowsOf(map))
                .set("infinite", isInfinite(map) ? 1 : 0)
                .setColourUnlessDefault("backgroundcolor", map.background(), 0)
                .setUnlessDefault("parallaxoriginx", map.parallaxOrigin().getX(), 0)
                .setUnlessDefault("parallaxoriginy", map.parallaxOrigin().getY(), 0);
        writeGrid(map.grid());
        ObjectWriter.writeProperties(xml, map.properties());
        tilesets.writeTo(xml);
        for (Layer layer : map.layers()) {
            layers.add(1, place);
            if (layer instanceof Layer.Tiles tiles) {
                writeTiles(tiles);
            } else if (layer instanceof Layer.Objects objects) {
                writeObjects(objects);
            } else {
                writeImage((Layer.Image) layer);
            }
        }
        return xml.end().finish();
    }

    private void writeGrid(TileGrid grid) {
        int width = grid.tileWidth();
        int height = grid.tileHeight();
        if (grid instanceof OrthogonalGrid plain) {
            xml.set("orientation", "orthogonal")
                    .set("renderorder", (plain.leftward() ? "left" : "right") + (plain.upward() ? "-up" : "-down"));
        } else if (grid instanceof StaggeredGrid staggered) {
            xml.set("orientation", staggered.hexagonal() ? "hexagonal" : "staggered")
                    .set("hexsidelength", staggered.side())
                    .set("staggeraxis", staggered.shiftsColumns() ? "x" : "y")
                    .set("staggerindex", staggered.shiftsEven() ? "even" : "odd");
            // The next even size reads back as the same grid, and gives clients of 0.1.0 the same steps between cells.
            width += width & 1;
            height += height & 1;
        } else {
            xml.set("orientation", "isometric");
        }
        xml.set("tilewidth", width).set("tileheight", height);
    }

    /** Call this after writing a layer's own attributes, because it also writes child elements. */
    private void writeHeader(Layer.Header header) {
        xml.setUnlessDefault("offsetx", header.offsetX(), 0)
                .setUnlessDefault("offsety", header.offsetY(), 0)
                .setUnlessDefault("parallaxx", header.parallax().x(), 1)
                .setUnlessDefault("parallaxy", header.parallax().y(), 1)
                .setUnlessDefault("opacity", header.opacity(), 1)
                .setUnlessDefault("visible", header.visible() ? 1 : 0, 1)
                .setColourUnlessDefault("tintcolor", header.tint(), Layer.Header.NO_TINT);
        ObjectWriter.writeProperties(xml, header.properties());
    }

    /** Always in chunks, so that the empty stretches of a layer cost nothing. */
    private void writeTiles(Layer.Tiles layer) {
        xml.start("layer");
        writeHeader(layer.header());
        List<Rectangle> chunks = layer.cells().chunks();
        if (!chunks.isEmpty()) {
            int[] gids = layer.palette().stream().mapToInt(tilesets::gid).toArray();
            xml.start("data").set("encoding", "base64").set("compression", "zlib");
            chunks.forEach(chunk -> writeChunk(layer, gids, chunk));
            xml.end();
        }
        xml.end();
    }

    private void writeChunk(Layer.Tiles layer, int[] gids, Rectangle chunk) {
        cells.add((long) chunk.width * chunk.height, place);
        if (Math.max(Math.abs(chunk.x), Math.abs(chunk.y)) > MapLimits.FARTHEST_TILE) {
            throw new BadMapException(
                    place,
                    "there are tiles more than " + MapText.count(MapLimits.FARTHEST_TILE)
                            + " cells from the origin, which is the limit. Move them nearer.");
        }
        int[] values = layer.cells().values(chunk);
        for (int i = 0; i < values.length; i++) {
            if (values[i] != 0) {
                values[i] = gids[Layer.Tiles.paletteIndex(values[i])] | (values[i] & FlipFlags.ALL);
            }
        }
        ByteBuffer data = ByteBuffer.allocate(values.length * Integer.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        data.asIntBuffer().put(values);
        xml.start("chunk")
                .set("x", chunk.x)
                .set("y", chunk.y)
                .set("width", chunk.width)
                .set("height", chunk.height)
                .text(Base64.getEncoder().encodeToString(deflate(data)))
                .end();
    }

    private static byte[] deflate(ByteBuffer data) {
        var deflater = new Deflater(Deflater.BEST_SPEED);
        var packed = new ByteArrayOutputStream();
        byte[] buffer = new byte[4_096];
        deflater.setInput(data);
        deflater.finish();
        while (!deflater.finished()) {
            packed.write(buffer, 0, deflater.deflate(buffer));
        }
        deflater.end();
        return packed.toByteArray();
    }

    private void writeObjects(Layer.Objects layer) {
        xml.start("objectgroup").set("draworder", layer.topDown() ? "topdown" : "index");
        writeHeader(layer.header());
        for (MapObject object : layer.objects()) {
            Tile tile = object.tile();
            ObjectWriter.write(xml, object, tile == null ? 0 : tilesets.gid(tile) | object.flips());
        }
        xml.end();
    }

    private void writeImage(Layer.Image layer) {
        xml.start("imagelayer").set("repeatx", layer.repeatsX() ? 1 : 0).set("repeaty", layer.repeatsY() ? 1 : 0);
        writeHeader(layer.header());
        images.reference(layer.picture()).writeTo(xml);
        xml.end();
    }
}
