package dev.ninegrid.map.draw;

import dev.ninegrid.map.model.Layer;
import dev.ninegrid.map.model.Tile;
import dev.ninegrid.map.model.TileAnimation;
import java.awt.geom.AffineTransform;
import java.awt.geom.Rectangle2D;
import java.util.Arrays;

/**
 * How a tile looks, independently of its position.
 *
 * @param transform from the unit square of the tile's picture into its box, whose top left is the origin
 * @param width of that box
 * @param repeats whether copies of the picture fill the box
 */
record TileAppearance(
        TileAnimation animation,
        AffineTransform transform,
        double width,
        double height,
        float opacity,
        int tint,
        boolean repeats)
        implements Appearance {
    static TileAppearance of(
            Tile tile, AffineTransform placement, Rectangle2D box, Layer.Header layer, double opacity) {
        var transform = AffineTransform.getTranslateInstance(-box.getX(), -box.getY());
        transform.concatenate(placement);
        transform.scale(tile.width(), tile.height());
        // Remove rounding noise, so that appearances that look the same are equal and share one sprite.
        double[] matrix = new double[6];
        transform.getMatrix(matrix);
        Arrays.setAll(matrix, i -> clean(matrix[i]));
        return new TileAppearance(
                tile.animation(),
                new AffineTransform(matrix),
                clean(box.getWidth()),
                clean(box.getHeight()),
                (float) (layer.opacity() * opacity),
                layer.tint(),
                false);
    }

    @Override
    public long nextChange(long timeMs) {
        return animation.nextChange(timeMs);
    }

    private static double clean(double value) {
        return Math.rint(value * 0x1p16) / 0x1p16 + 0.0;
    }
}
