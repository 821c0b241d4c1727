package dev.ninegrid.map.model;

import java.awt.geom.Point2D;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One tile of a tileset, with its size in pixels and the collision shapes drawn on it. */
public record Tile(
        TilesetStyle style,
        int width,
        int height,
        TileAnimation animation,
        String type,
        CustomProperties properties,
        List<MapObject> shapes) {

    /**
     * The settings that a tileset applies to all its tiles.
     *
     * @param alignment where on a tile object its position lies, as fractions of its size; null for the default of the
     *     map's orientation
     * @param isometricGrid the grid that collision shapes were drawn on, where that is isometric
     */
    public record TilesetStyle(
            int offsetX,
            int offsetY,
            @Nullable Point2D alignment,
            boolean fitsGrid,
            boolean keepsAspect,
            @Nullable TileGrid isometricGrid) {
        public static final TilesetStyle PLAIN = new TilesetStyle(0, 0, null, false, false, null);
    }
}
