package dev.ninegrid.map.read;

import dev.ninegrid.map.model.BadMapException;
import dev.ninegrid.map.model.Flips;
import dev.ninegrid.map.model.Properties;
import dev.ninegrid.map.model.Text;
import dev.ninegrid.map.model.Tile;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The tilesets of a map or a template, by the first global tile id of each. */
final class Gids {
    private final TreeMap<Integer, Tileset> tilesets = new TreeMap<>();

    Gids(Node holder, Function<Node, Tileset> open) {
        for (Node tileset : holder.all("tileset")) {
            if (tilesets.put(tileset.integer("firstgid", 1, ~Flips.ALL), open.apply(tileset)) != null) {
                throw tileset.isNot("firstgid", "different from that of every other tileset");
            }
        }
    }

    /** The gid may carry flips. */
    @Nullable
    Tile find(int gid) {
        int id = gid & ~Flips.ALL;
        Map.Entry<Integer, Tileset> entry = tilesets.floorEntry(id);
        return entry == null ? null : entry.getValue().tile(id - entry.getKey());
    }

    /** The properties of the tileset that a gid falls in. */
    Properties tilesetProperties(int gid) {
        Map.Entry<Integer, Tileset> entry = tilesets.floorEntry(gid & ~Flips.ALL);
        return entry == null ? Properties.NONE : entry.getValue().properties();
    }

    BadMapException noTile(Node node, String user, int gid) {
        int id = gid & ~Flips.ALL;
        Map.Entry<Integer, Tileset> entry = tilesets.floorEntry(id);
        String cause = entry == null
                ? "no tileset starts that low"
                : "the tileset " + Text.quote(entry.getValue().name()) + " has no tile " + (id - entry.getKey());
        return node.error(user + " has gid " + id + ", but " + cause
                + ". Replace that tile in Tiled, or restore the tileset or the image that held it.");
    }
}
