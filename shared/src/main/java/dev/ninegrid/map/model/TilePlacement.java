package dev.ninegrid.map.model;

import java.awt.Rectangle;
import java.awt.geom.AffineTransform;
import java.awt.geom.Point2D;
import java.awt.geom.Rectangle2D;
import java.util.List;

/**
 * Computes where Tiled puts a tile. Drawing and wall detection both use it, so a collision shape follows its image.
 *
 * <p>Each transform starts from the tile's own pixel coordinates, and leaves out the layer's offset.
 */
public final class TilePlacement {
    private TilePlacement() {}

    /**
     * The transform to screen coordinates relative to the top left of the cell's box. A tile that is larger than its
     * cell extends upward and to the right.
     */
    public static AffineTransform inCell(TileGrid grid, Tile tile, int flips) {
        double width = tile.style().fitsGrid() ? grid.tileWidth() : tile.width();
        double height = tile.style().fitsGrid() ? grid.tileHeight() : tile.height();
        var transform = AffineTransform.getTranslateInstance(0, grid.tileHeight() - height);
        fitInBox(transform, grid, tile, flips, width, height);
        return transform;
    }

    /** The transform of a tile object to screen coordinates. */
    public static AffineTransform ofObject(TileGrid grid, MapObject object, Tile tile) {
        Point2D alignment = tile.style().alignment();
        if (alignment == null) {
            alignment = new Point2D.Double(grid instanceof IsometricGrid ? 0.5 : 0, 1);
        }
        AffineTransform transform = ofAnchor(grid, object);
        transform.translate(-alignment.getX() * object.width(), -alignment.getY() * object.height());
        fitInBox(transform, grid, tile, object.flips(), object.width(), object.height());
        return transform;
    }

    /**
     * The transform to screen coordinates from pixels that start at an object's position and rotate with it. The grid's
     * projection does not apply to them.
     */
    public static AffineTransform ofAnchor(TileGrid grid, MapObject object) {
        Point2D at = grid.objectToScreen().transform(new Point2D.Double(object.x(), object.y()), null);
        var transform = AffineTransform.getTranslateInstance(at.getX(), at.getY());
        turn(transform, object.rotationDegrees());
        return transform;
    }

    private static void fitInBox(
            AffineTransform transform, TileGrid grid, Tile tile, int flips, double width, double height) {
        double scaleX = width / tile.width();
        double scaleY = height / tile.height();
        if (tile.style().keepsAspect()) {
            scaleX = Math.min(scaleX, scaleY);
            scaleY = scaleX;
        }
        transform.translate(
                width / 2 + tile.style().offsetX() * scaleX,
                height / 2 + tile.style().offsetY() * scaleY);
        int mirrorX = (flips & FlipFlags.HORIZONTAL) == 0 ? 1 : -1;
        int mirrorY = (flips & FlipFlags.VERTICAL) == 0 ? 1 : -1;
        boolean diagonal = (flips & FlipFlags.DIAGONAL) != 0;
        if (grid.hasHexagonalCells()) {
            turn(transform, (diagonal ? 60 : 0) + ((flips & FlipFlags.HEXAGONAL_120) == 0 ? 0 : 120));
            transform.scale(mirrorX, mirrorY);
        } else if (diagonal) {
            // The axes swap first, and the bottom left corner stays where it was.
            transform.translate((height - width) / 2, (height - width) / 2);
            transform.concatenate(new AffineTransform(0, mirrorY, mirrorX, 0, 0, 0));
        } else {
            transform.scale(mirrorX, mirrorY);
        }
        transform.scale(scaleX, scaleY);
        transform.translate(-tile.width() / 2.0, -tile.height() / 2.0);
    }

    /**
     * Rotates exactly for right angles, and identically on every machine for other angles, so that server and clients
     * find the same walls.
     */
    static void turn(AffineTransform transform, double degrees) {
        if (degrees % 90 == 0) {
            transform.quadrantRotate((int) (degrees / 90));
        } else {
            double radians = Math.toRadians(degrees);
            transform.rotate(StrictMath.cos(radians), StrictMath.sin(radians));
        }
    }

    /** A tile's collision shapes in its own pixels. */
    public static List<ScreenOutline> collisionShapes(Tile tile) {
        var objectToTile = new AffineTransform();
        TileGrid slanted = tile.style().isometricGrid();
        if (slanted != null) {
            objectToTile.translate(0, tile.height() - slanted.tileHeight());
            objectToTile.concatenate(slanted.objectToScreen());
        }
        return tile.shapes().stream()
                .map(shape -> ScreenOutline.of(shape, objectToTile))
                .toList();
    }

    /** On a grid of diamonds, the height on the screen of the ground that a picture in this box stands on. */
    public static double baseHeight(TileGrid grid, Rectangle2D box) {
        return Math.min(box.getHeight(), box.getWidth() * grid.tileHeight() / grid.tileWidth());
    }

    public static Rectangle2D bounds(Tile tile, AffineTransform placement) {
        return placement
                .createTransformedShape(new Rectangle(tile.width(), tile.height()))
                .getBounds2D();
    }
}
