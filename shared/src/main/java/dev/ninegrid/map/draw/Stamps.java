package dev.ninegrid.map.draw;

import dev.ninegrid.map.model.Grid;
import dev.ninegrid.map.model.Layer;
import java.awt.geom.Rectangle2D;
import java.util.function.Consumer;

/** One layer's part of the drawing list. */
public interface Stamps {
    /** Gives those that meet an area of the screen, in Tiled's order, in a time that follows the area. */
    void visit(Rectangle2D area, Consumer<Stamp> visitor);

    boolean isEmpty();

    boolean isAnimated();

    default boolean hasText() {
        return false;
    }

    /** The longest side of any stamp, in pixels. */
    double longestSide();

    static Stamps of(Layer layer, Grid grid) {
        if (layer instanceof Layer.Tiles tiles) {
            return new CellStamps(tiles, grid);
        }
        return layer instanceof Layer.Objects objects
                ? new ObjectStamps(objects, grid)
                : new ImageStamps((Layer.Image) layer);
    }
}
