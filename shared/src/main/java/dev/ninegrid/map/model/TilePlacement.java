package dev.ninegrid.map.model;

import java.awt.Rectangle;
import java.awt.geom.AffineTransform;
import java.awt.geom.Point2D;
import java.awt.geom.Rectangle2D;
import java.util.List;

/**
 * Where Tiled puts a tile. Drawing and walls both ask here, so a collision shape follows its picture.
 *
 * <p>Each transform starts from the tile's own pixels, and leaves the layer's offset out.
 */
public final class TilePlacement {
    private TilePlacement() {}

    /** To the screen as seen from the top left of the cell's box. A large tile grows upward and to the right. */
    public static AffineTransform inCell(TileGrid grid, Tile tile, int flips) {
        double width = tile.style().fitsGrid() ? grid.tileWidth() : tile.width();
        double height = tile.style().fitsGrid() ? grid.tileHeight() : tile.height();
        var transform = AffineTransform.getTranslateInstance(0, grid.tileHeight() - height);
        fitInBox(transform, grid, tile, flips, width, height);
        return transform;
    }

    /** To the screen. */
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

    /** To the screen, from pixels that start at an object's position and turn with it. No grid slants them. */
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

    /** Exact for right angles, and the same on every machine for the rest, so that all find the same walls. */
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
