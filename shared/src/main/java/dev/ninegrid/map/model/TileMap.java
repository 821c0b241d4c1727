package dev.ninegrid.map.model;

import java.awt.Rectangle;
import java.awt.geom.Point2D;
import java.awt.geom.Rectangle2D;
import java.util.List;

/**
 * A whole map.
 *
 * @param extent the rectangle of its cells
 * @param layers from the bottom up
 * @param parallaxOrigin with the middle of the view on this point of the screen, no layer is shifted
 */
public record TileMap(
        TileGrid grid,
        Rectangle extent,
        List<Layer> layers,
        int background,
        Point2D parallaxOrigin,
        CustomProperties properties) {

    /** The part of the screen that Tiled exports: the cells, wherever a layer's offset moves them, and image layers. */
    public Rectangle picture() {
        Rectangle cells = grid.screenBounds(extent);
        Rectangle2D all = new Rectangle2D.Double(cells.x, cells.y, cells.width, cells.height);
        for (Layer layer : layers) {
            double x = layer.header().offsetX();
            double y = layer.header().offsetY();
            all.add(new Rectangle2D.Double(cells.x + x, cells.y + y, cells.width, cells.height));
            if (layer instanceof Layer.Image image && image.header().visible()) {
                all.add(new Rectangle2D.Double(
                        image.repeatsX() ? cells.x : x,
                        image.repeatsY() ? cells.y : y,
                        image.repeatsX() ? 0 : image.picture().width(),
                        image.repeatsY() ? 0 : image.picture().height()));
            }
        }
        return all.getBounds();
    }
}
