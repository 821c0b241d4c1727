package dev.ninegrid.map.draw;

import dev.ninegrid.map.model.Layer;
import dev.ninegrid.map.model.TileGrid;
import java.awt.geom.Rectangle2D;
import java.util.function.Consumer;

/** The draw items of one layer, which can be queried by area. */
public interface LayerDrawList {
    /**
     * Visits the items that intersect an area of the screen, in Tiled's order. The time taken depends on the area, not
     * on the size of the map.
     */
    void visit(Rectangle2D area, Consumer<DrawItem> visitor);

    boolean isEmpty();

    boolean isAnimated();

    default boolean hasText() {
        return false;
    }

    /** The longest side of any item, in pixels. */
    double longestSide();

    static LayerDrawList of(Layer layer, TileGrid grid) {
        if (layer instanceof Layer.Tiles tiles) {
            return new TileLayerDrawList(tiles, grid);
        }
        return layer instanceof Layer.Objects objects
                ? new ObjectLayerDrawList(objects, grid)
                : new ImageLayerDrawList((Layer.Image) layer);
    }
}
