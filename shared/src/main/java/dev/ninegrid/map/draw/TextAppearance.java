package dev.ninegrid.map.draw;

import dev.ninegrid.map.model.StyledText;
import java.awt.geom.AffineTransform;
import java.awt.geom.Rectangle2D;

/**
 * How a text object appears.
 *
 * @param frame the object's own rectangle, at the origin and not turned, which clips the text
 * @param transform from the frame into the box around it, whose top left is the origin
 * @param width of that box
 */
record TextAppearance(
        StyledText text, Rectangle2D frame, AffineTransform transform, double width, double height, float opacity)
        implements Appearance {
    @Override
    public long nextChange(long timeMs) {
        return Long.MAX_VALUE;
    }
}
