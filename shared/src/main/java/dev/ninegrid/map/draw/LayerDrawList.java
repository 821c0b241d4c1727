package dev.ninegrid.map.draw;

import dev.ninegrid.map.model.Layer;
import dev.ninegrid.map.model.TileGrid;
import java.awt.geom.Rectangle2D;
import java.util.function.Consumer;

/** One layer's part of the drawing list. */
public interface LayerDrawList {
    /** Gives those that meet an area of the screen, in Tiled's order, in a time that follows the area. */
    void visit(Rectangle2D area, Consumer<DrawItem> visitor);

    boolean isEmpty();

    boolean isAnimated();

    default boolean hasText() {
        return false;
    }

    /** The longest side of any stamp, in pixels. */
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
