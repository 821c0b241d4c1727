package dev.ninegrid.map.read;

import dev.ninegrid.map.model.BadMapException;
import dev.ninegrid.map.model.CustomProperties;
import dev.ninegrid.map.model.FlipFlags;
import dev.ninegrid.map.model.MapText;
import dev.ninegrid.map.model.Tile;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The tilesets of a map or a template, by the first global tile id of each. */
final class GidTable {
    private final TreeMap<Integer, TilesetReader> tilesets = new TreeMap<>();

    GidTable(TmxElement holder, Function<TmxElement, TilesetReader> open) {
        for (TmxElement tileset : holder.all("tileset")) {
            if (tilesets.put(tileset.integer("firstgid", 1, ~FlipFlags.ALL), open.apply(tileset)) != null) {
                throw tileset.isNot("firstgid", "different from that of every other tileset");
            }
        }
    }

    /** Returns the tile with this global id, which may include flip flags, or null if there is none. */
    @Nullable
    Tile find(int gid) {
        int id = gid & ~FlipFlags.ALL;
        Map.Entry<Integer, TilesetReader> entry = tilesets.floorEntry(id);
        return entry == null ? null : entry.getValue().tile(id - entry.getKey());
    }

    /** The properties of the tileset that a gid falls in. */
    CustomProperties tilesetProperties(int gid) {
        Map.Entry<Integer, TilesetReader> entry = tilesets.floorEntry(gid & ~FlipFlags.ALL);
        return entry == null ? CustomProperties.NONE : entry.getValue().properties();
    }

    BadMapException noTile(TmxElement node, String user, int gid) {
        int id = gid & ~FlipFlags.ALL;
        Map.Entry<Integer, TilesetReader> entry = tilesets.floorEntry(id);
        String cause = entry == null
                ? "no tileset starts that low"
                : "the tileset " + MapText.quote(entry.getValue().name()) + " has no tile " + (id - entry.getKey());
        return node.error(user + " has gid " + id + ", but " + cause
                + ". Replace that tile in Tiled, or restore the tileset or the image that held it.");
    }
}
