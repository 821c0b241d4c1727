package dev.ninegrid.map.write;

import dev.ninegrid.map.model.ImageRegion;
import dev.ninegrid.map.model.Layer;
import dev.ninegrid.map.model.LimitCounter;
import dev.ninegrid.map.model.MapLimits;
import dev.ninegrid.map.model.MapObject;
import dev.ninegrid.map.model.Tile;
import dev.ninegrid.map.model.TileAnimation;
import java.awt.geom.Point2D;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Numbers the tiles that some layers use, and writes them as one image collection for each style of tile.
 *
 * <p>Tiles with the same image and collision shapes get the same number, so a number does not tell which tile of the
 * source it was.
 */
final class TilesetWriter {
    private static final List<String> ALIGNMENTS =
            List.of("topleft", "top", "topright", "left", "center", "right", "bottomleft", "bottom", "bottomright");

    private record FrameEntry(int tileId, int durationMs) {}

    /** One tile element. */
    private record TileEntry(
            ImageFiles.ImageReference image,
            int x,
            int y,
            int width,
            int height,
            List<FrameEntry> frames,
            List<MapObject> shapes) {}

    private final ImageFiles images;
    private final String place;
    private final Map<Tile.TilesetStyle, Map<TileEntry, Integer>> tilesets = new LinkedHashMap<>();
    private final Map<Tile.TilesetStyle, Integer> firstGids = new HashMap<>();
    private final IdentityHashMap<Tile, Integer> ids = new IdentityHashMap<>();
    private final LimitCounter tileCount =
            new LimitCounter(MapLimits.DISTINCT_TILES, "different tiles", "Use larger tiles.");

    TilesetWriter(List<Layer> layers, ImageFiles images, String place) {
        this.images = images;
        this.place = place;
        for (Layer layer : layers) {
            if (layer instanceof Layer.Tiles tiles) {
                tiles.palette().forEach(this::add);
            } else if (layer instanceof Layer.Objects objects) {
                for (MapObject object : objects.objects()) {
                    Tile tile = object.tile();
                    if (tile != null) {
                        add(tile);
                    }
                }
            }
        }
        int nextGid = 1;
        for (Map.Entry<Tile.TilesetStyle, Map<TileEntry, Integer>> tileset : tilesets.entrySet()) {
            firstGids.put(tileset.getKey(), nextGid);
            nextGid += tileset.getValue().size();
        }
    }

    /** Returns the global id of a tile that the layers use. */
    int gid(Tile tile) {
        return firstGids.getOrDefault(tile.style(), 0) + ids.getOrDefault(tile, 0);
    }

    private void add(Tile tile) {
        if (ids.containsKey(tile)) {
            return;
        }
        Map<TileEntry, Integer> tileset = tilesets.computeIfAbsent(tile.style(), style -> new LinkedHashMap<>());
        TileAnimation animation = tile.animation();
        ImageRegion first = animation.at(0);
        boolean still = !animation.isAnimated() && first.width() == tile.width() && first.height() == tile.height();
        List<FrameEntry> frames = still
                ? List.of()
                : animation.frames().stream()
                        .map(frame -> new FrameEntry(addFrame(tileset, frame.region()), frame.durationMs()))
                        .toList();
        ids.put(tile, idOf(tileset, entry(first, tile.width(), tile.height(), frames, tile.shapes())));
    }

    private int addFrame(Map<TileEntry, Integer> tileset, ImageRegion region) {
        return idOf(tileset, entry(region, region.width(), region.height(), List.of(), List.of()));
    }

    private TileEntry entry(
            ImageRegion region, int width, int height, List<FrameEntry> frames, List<MapObject> shapes) {
        return new TileEntry(images.reference(region.picture()), region.x(), region.y(), width, height, frames, shapes);
    }

    private int idOf(Map<TileEntry, Integer> tileset, TileEntry entry) {
        return tileset.computeIfAbsent(entry, added -> {
            tileCount.add(1, place);
            return tileset.size();
        });
    }

    void writeTo(XmlOutput xml) {
        tilesets.forEach((style, entries) -> {
            xml.start("tileset").set("firstgid", firstGids.getOrDefault(style, 0));
            writeStyle(xml, style);
            entries.forEach((entry, id) -> writeTile(xml, entry, id));
            xml.end();
        });
    }

    private static void writeStyle(XmlOutput xml, Tile.TilesetStyle style) {
        xml.set("tilewidth", 0)
                .set("tileheight", 0)
                .set("tilerendersize", style.fitsGrid() ? "grid" : "tile")
                .set("fillmode", style.keepsAspect() ? "preserve-aspect-fit" : "stretch");
        Point2D alignment = style.alignment();
        if (alignment != null) {
            xml.set("objectalignment", ALIGNMENTS.get((int) (alignment.getY() * 6 + alignment.getX() * 2)));
        }
        xml.empty("tileoffset").set("x", style.offsetX()).set("y", style.offsetY());
    }

    private static void writeTile(XmlOutput xml, TileEntry entry, int id) {
        xml.start("tile")
                .set("id", id)
                .setUnlessDefault("x", entry.x(), 0)
                .setUnlessDefault("y", entry.y(), 0)
                .set("width", entry.width())
                .set("height", entry.height());
        entry.image().writeTo(xml);
        if (!entry.frames().isEmpty()) {
            xml.start("animation");
            for (FrameEntry frame : entry.frames()) {
                xml.empty("frame").set("tileid", frame.tileId()).set("duration", Integer.toString(frame.durationMs()));
            }
            xml.end();
        }
        if (!entry.shapes().isEmpty()) {
            xml.start("objectgroup");
            entry.shapes().forEach(shape -> ObjectWriter.write(xml, shape, 0));
            xml.end();
        }
        xml.end();
    }
}
