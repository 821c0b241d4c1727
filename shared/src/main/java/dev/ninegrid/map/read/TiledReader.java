package dev.ninegrid.map.read;

import dev.ninegrid.map.model.ArgbColours;
import dev.ninegrid.map.model.FlipFlags;
import dev.ninegrid.map.model.IsometricGrid;
import dev.ninegrid.map.model.Layer;
import dev.ninegrid.map.model.LimitCounter;
import dev.ninegrid.map.model.MapImage;
import dev.ninegrid.map.model.MapLimits;
import dev.ninegrid.map.model.MapText;
import dev.ninegrid.map.model.OrthogonalGrid;
import dev.ninegrid.map.model.Parallax;
import dev.ninegrid.map.model.SparseCells;
import dev.ninegrid.map.model.StaggeredGrid;
import dev.ninegrid.map.model.Tile;
import dev.ninegrid.map.model.TileGrid;
import dev.ninegrid.map.model.TileMap;
import java.awt.Rectangle;
import java.awt.geom.Point2D;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads a Tiled map: its grid and its layers. */
final class TiledReader {
    private static final Set<String> LAYERS = Set.of("layer", "objectgroup", "imagelayer");
    private static final String CELLS = "cells in its tile layers";
    private static final String SPLIT = "Split it into several maps, or merge layers.";

    private record LayerElement(TmxElement node, Layer.Header header) {}

    /** A layer's data, or one chunk of it, and the cells that it fills. */
    private record TileDataChunk(TmxElement data, TmxElement holder, Rectangle cells) {}

    private final MapFileLoader files;
    private final TmxElement map;
    private final MapImageLoader images;
    private final ObjectReader objects;
    private final LimitCounter layerCount = new LimitCounter(MapLimits.LAYERS, "layers and groups", "Merge some.");
    private final LimitCounter declaredCells = new LimitCounter(MapLimits.CELLS, CELLS, SPLIT);

    /** Cells are stored in whole pages, so scattered ones take more room than they declare. */
    private final LimitCounter storedCells =
            new LimitCounter(MapLimits.CELLS, CELLS + ", counted in blocks of 16x16", SPLIT);

    TiledReader(MapFileLoader files, TmxElement map) {
        this.files = files;
        this.map = map;
        images = new MapImageLoader(files);
        objects = new ObjectReader(files, images);
    }

    TileMap read() {
        boolean infinite = map.flag("infinite", false);
        int least = infinite ? 0 : 1;
        int most = infinite ? MapLimits.FARTHEST_TILE : MapLimits.SIDE_TILES;
        var size = new Rectangle(map.integer("width", least, most), map.integer("height", least, most));
        TileGrid grid = grid(size.height);
        List<LayerElement> found = new ArrayList<>();
        flatten(map, Layer.Header.plain(map.place()), found);
        limitParallax(found);
        // All sizes are checked before any data is unpacked, so that an oversized map is refused at once.
        for (LayerElement layer : found) {
            for (TileDataChunk dataChunk : dataChunks(layer.node(), size)) {
                declaredCells.add(
                        (long) dataChunk.cells().width * dataChunk.cells().height,
                        layer.node().place());
            }
        }
        GidTable gids = objects.gidsOf(map);
        List<Layer> layers = new ArrayList<>();
        for (LayerElement layer : found) {
            layers.add(
                    switch (layer.node().name) {
                        case "layer" -> tiles(layer, size, gids);
                        case "objectgroup" -> objects(layer, gids);
                        default -> image(layer);
                    });
        }
        return new TileMap(
                grid,
                infinite ? extentOf(layers, size) : size,
                List.copyOf(layers),
                map.colour("backgroundcolor", 0),
                new Point2D.Double(map.number("parallaxoriginx", 0), map.number("parallaxoriginy", 0)),
                files.properties().ofMap(map));
    }

    private TileGrid grid(int rows) {
        String orientation = map.word("orientation", "orthogonal", "isometric", "staggered", "hexagonal");
        boolean staggered = orientation.equals("staggered") || orientation.equals("hexagonal");
        int width = map.integer("tilewidth", staggered ? 2 : 1, MapLimits.TILE_PIXELS);
        int height = map.integer("tileheight", staggered ? 2 : 1, MapLimits.TILE_PIXELS);
        if (orientation.equals("isometric")) {
            return new IsometricGrid(width, height, rows);
        }
        if (!staggered) {
            String order = map.word("renderorder", "right-down", "right-up", "left-down", "left-up");
            return new OrthogonalGrid(width, height, order.startsWith("left"), order.endsWith("up"));
        }
        boolean hexagonal = orientation.equals("hexagonal");
        boolean shiftsColumns = map.word("staggeraxis", "y", "x").equals("x");
        return new StaggeredGrid(
                width,
                height,
                hexagonal,
                hexagonal ? map.integer("hexsidelength", 0, shiftsColumns ? width : height, 0) : 0,
                shiftsColumns,
                map.word("staggerindex", "odd", "even").equals("even"));
    }

    private void flatten(TmxElement parent, Layer.Header group, List<LayerElement> found) {
        for (TmxElement node : parent.children) {
            if (node.name.equals("group")) {
                flatten(node, header(node, group), found);
            } else if (LAYERS.contains(node.name)) {
                found.add(new LayerElement(node, header(node, group)));
            }
        }
    }

    private Layer.Header header(TmxElement node, Layer.Header group) {
        layerCount.add(1, node.place());
        if (node.has("mode") && !MapText.key(node.string("mode")).equals("normal")) {
            files.warn(
                    node.place(),
                    describe(node) + " has the blend mode " + MapText.quote(node.string("mode"))
                            + ", and is drawn as normal. Use opacity or a tint instead.");
        }
        // Before Tiled 0.15, an image layer had a position in place of an offset.
        boolean positioned = node.name.equals("imagelayer") && !node.has("offsetx") && !node.has("offsety");
        return new Layer.Header(
                node.string("name"),
                node.place(),
                group,
                group.offsetX() + node.number(positioned ? "x" : "offsetx", 0),
                group.offsetY() + node.number(positioned ? "y" : "offsety", 0),
                group.parallax().times(node.number("parallaxx", 1), node.number("parallaxy", 1)),
                group.opacity() * Math.max(0, Math.min(1, node.number("opacity", 1))),
                node.flag("visible", true) && group.visible(),
                ArgbColours.multiply(group.tint(), node.colour("tintcolor", Layer.Header.NO_TINT)),
                files.properties().ofLayer(node).over(group.properties()));
    }

    private static void limitParallax(List<LayerElement> layers) {
        var changes = new LimitCounter(
                Parallax.MAX_CHANGES,
                "changes of parallax factor from one visible layer to the next",
                "Give neighbouring layers the same factors.");
        Parallax below = Parallax.NONE;
        for (LayerElement layer : layers) {
            Layer.Header header = layer.header();
            if (header.visible() && !header.parallax().equals(below)) {
                changes.add(1, header.place());
                below = header.parallax();
            }
        }
    }

    private static String describe(TmxElement layer) {
        return "layer " + MapText.quote(layer.string("name"));
    }

    private List<TileDataChunk> dataChunks(TmxElement layer, Rectangle mapSize) {
        TmxElement data = layer.child("data");
        if (data == null) {
            return List.of();
        }
        List<TmxElement> chunks = data.all("chunk");
        if (!chunks.isEmpty()) {
            return chunks.stream()
                    .map(chunk -> new TileDataChunk(data, chunk, cellsOf(chunk, new Rectangle())))
                    .toList();
        }
        boolean empty = map.flag("infinite", false) && data.text.chars().allMatch(character -> character <= ' ');
        return empty ? List.of() : List.of(new TileDataChunk(data, data, cellsOf(layer, mapSize)));
    }

    private static Rectangle cellsOf(TmxElement node, Rectangle otherwise) {
        int far = MapLimits.FARTHEST_TILE;
        int side = MapLimits.SIDE_TILES;
        return new Rectangle(
                node.integer("x", -far, far, 0),
                node.integer("y", -far, far, 0),
                node.has("width") || otherwise.isEmpty() || otherwise.width > side
                        ? node.integer("width", 1, side)
                        : otherwise.width,
                node.has("height") || otherwise.isEmpty() || otherwise.height > side
                        ? node.integer("height", 1, side)
                        : otherwise.height);
    }

    private Layer tiles(LayerElement layer, Rectangle mapSize, GidTable gids) {
        var cells = new SparseCells();
        List<Tile> palette = new ArrayList<>();
        Map<Integer, Integer> numbers = new HashMap<>();
        String name = describe(layer.node());
        for (TileDataChunk dataChunk : dataChunks(layer.node(), mapSize)) {
            Rectangle at = dataChunk.cells();
            new TileDataDecoder(dataChunk.holder(), name, at.width, at.height)
                    .decode(dataChunk.data(), (row, values) -> {
                        for (int i = 0; i < values.length; i++) {
                            int id = values[i] & ~FlipFlags.ALL;
                            Integer number = id == 0 ? Integer.valueOf(0) : numbers.get(id);
                            if (number == null) {
                                Tile tile = gids.find(id);
                                if (tile == null) {
                                    throw gids.noTile(
                                            dataChunk.holder(),
                                            "cell (" + (at.x + i) + ", " + (at.y + row) + ") of " + name,
                                            id);
                                }
                                palette.add(tile);
                                number = palette.size();
                                numbers.put(id, number);
                            }
                            values[i] = id == 0 ? 0 : number | (values[i] & FlipFlags.ALL);
                        }
                        int pagesBefore = cells.pageCount();
                        cells.setRow(at.x, at.y + row, values);
                        storedCells.add(
                                (long) (cells.pageCount() - pagesBefore) * SparseCells.CELLS_PER_PAGE,
                                layer.header().place());
                    });
        }
        return new Layer.Tiles(layer.header(), cells, List.copyOf(palette));
    }

    private Layer objects(LayerElement layer, GidTable gids) {
        return new Layer.Objects(
                layer.header(),
                layer.node().all("object").stream()
                        .map(object -> objects.read(object, gids))
                        .toList(),
                layer.node().word("draworder", "topdown", "index").equals("topdown"));
    }

    private Layer image(LayerElement layer) {
        TmxElement image = layer.node().child("image");
        boolean chosen = image != null && (image.has("source") || image.child("data") != null);
        return new Layer.Image(
                layer.header(),
                image != null && chosen ? images.of(image) : MapImage.missing(0, 0),
                layer.node().flag("repeatx", false),
                layer.node().flag("repeaty", false));
    }

    private Rectangle extentOf(List<Layer> layers, Rectangle size) {
        var extent = new Rectangle(0, 0, -1, -1);
        for (Layer layer : layers) {
            if (layer instanceof Layer.Tiles tiles) {
                extent.add(tiles.cells().extent());
            }
        }
        if (extent.isEmpty()) {
            extent = new Rectangle(Math.max(1, size.width), Math.max(1, size.height));
        }
        if (Math.max(extent.width, extent.height) > MapLimits.SIDE_TILES) {
            throw map.error("the tiles spread over " + extent.width + "x" + extent.height + " cells, and the limit is "
                    + MapText.count(MapLimits.SIDE_TILES)
                    + " a side. Erase stray tiles far from the rest, or split the map.");
        }
        return extent;
    }
}
