package dev.ninegrid.map;

import dev.ninegrid.map.MapPainter.Band;
import dev.ninegrid.map.geometry.WallConventions;
import dev.ninegrid.map.model.CustomProperties;
import dev.ninegrid.map.model.Layer;
import dev.ninegrid.map.model.MapText;
import dev.ninegrid.map.model.TileGrid;
import dev.ninegrid.map.model.TileMap;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Decides which layers are drawn under the units, sorted among them, and over them. */
final class LayerBandAssigner {
    private static final Pattern OVERHEAD = Pattern.compile("(over(?!world)|above).*");
    private static final Pattern SORTED = Pattern.compile("fringe.*");

    /**
     * A tile that rises more than this many cell heights above its cell's lower edge is upright, not part of the floor.
     */
    private static final double TALL = 1.5;

    private LayerBandAssigner() {}

    /** Returns the band of each layer, or null for a layer that is not drawn in play. */
    static List<@Nullable Band> of(TileMap map) {
        List<@Nullable Band> bands = new ArrayList<>();
        // A layer that names no band takes the band of the layer below it, which preserves Tiled's order.
        Band current = Band.GROUND;
        for (Layer layer : map.layers()) {
            Band stated = stated(layer.header());
            if (!layer.header().visible() || WallConventions.isMarkerLayer(layer.header())) {
                bands.add(null);
                continue;
            }
            current = stated == null ? current : stated;
            if (current == Band.SORTED && layer instanceof Layer.Image) {
                current = Band.OVERHEAD;
            }
            bands.add(current);
        }
        if (!bands.contains(Band.SORTED)) {
            sortUprightLayers(map, bands);
        }
        return bands;
    }

    private static @Nullable Band stated(Layer.Header layer) {
        CustomProperties.Property band = layer.properties().get("band");
        if (band != null) {
            return switch (MapText.key(band.text())) {
                case "ground" -> Band.GROUND;
                case "sorted" -> Band.SORTED;
                case "overhead" -> Band.OVERHEAD;
                default -> throw band.isNot("ground, sorted or overhead");
            };
        }
        if (layer.isNamed(OVERHEAD)) {
            return Band.OVERHEAD;
        }
        return layer.isNamed(SORTED) ? Band.SORTED : null;
    }

    /**
     * If the map names no sorted layer, the layers of trees and walls on top of its floor are sorted with the units.
     */
    private static void sortUprightLayers(TileMap map, List<@Nullable Band> bands) {
        List<Layer> layers = map.layers();
        int floor = 0;
        while (floor < layers.size()
                && (bands.get(floor) != Band.GROUND || layers.get(floor) instanceof Layer.Objects)) {
            floor++;
        }
        for (int i = layers.size() - 1; i > floor; i--) {
            if (bands.get(i) == Band.GROUND) {
                if (stated(layers.get(i).header()) != null || !isUpright(layers.get(i), map.grid())) {
                    return;
                }
                bands.set(i, Band.SORTED);
            }
        }
    }

    private static boolean isUpright(Layer layer, TileGrid grid) {
        if (layer instanceof Layer.Objects objects) {
            return objects.topDown() || objects.objects().stream().allMatch(object -> object.tile() == null);
        }
        return layer instanceof Layer.Tiles tiles
                && tiles.palette().stream()
                        .allMatch(tile -> !tile.style().fitsGrid()
                                && tile.height() - tile.style().offsetY() > TALL * grid.tileHeight());
    }
}
