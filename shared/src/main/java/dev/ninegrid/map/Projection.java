package dev.ninegrid.map;

import dev.ninegrid.map.model.TileGrid;
import dev.ninegrid.map.model.TileMap;
import dev.ninegrid.world.Position;
import java.awt.Rectangle;
import java.awt.geom.AffineTransform;
import java.awt.geom.NoninvertibleTransformException;
import java.awt.geom.Point2D;

/** Converts between the world and the pixels of the map's picture, whose top left is (0, 0). Affine and immutable. */
public final class Projection {
    private final AffineTransform toWorld;
    private final AffineTransform toPixels;
    private final TileGrid grid;
    private final Rectangle picture;

    Projection(TileMap map) {
        grid = map.grid();
        picture = map.picture();
        toWorld = grid.screenToWorld();
        toWorld.translate(picture.x, picture.y);
        try {
            toPixels = toWorld.createInverse();
        } catch (NoninvertibleTransformException e) {
            throw new IllegalStateException("The reader let a grid through whose tiles have no size.", e);
        }
    }

    public double pixelX(Position position) {
        return toPixels.getScaleX() * position.tileX()
                + toPixels.getShearX() * position.tileY()
                + toPixels.getTranslateX();
    }

    public double pixelY(Position position) {
        return toPixels.getShearY() * position.tileX()
                + toPixels.getScaleY() * position.tileY()
                + toPixels.getTranslateY();
    }

    /** The ground under a pixel. It may lie outside the map's bounds. */
    public Position toWorld(double pixelX, double pixelY) {
        Point2D tiles = toWorld.transform(new Point2D.Double(pixelX, pixelY), null);
        return Position.ofTiles(tiles.getX(), tiles.getY());
    }

    /** The width of the box around one cell, in pixels. */
    public int tileWidth() {
        return grid.tileWidth();
    }

    public int tileHeight() {
        return grid.tileHeight();
    }

    /** The width of the whole picture. */
    public int pixelWidth() {
        return picture.width;
    }

    public int pixelHeight() {
        return picture.height;
    }
}
