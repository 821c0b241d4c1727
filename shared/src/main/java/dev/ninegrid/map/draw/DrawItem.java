package dev.ninegrid.map.draw;

import java.awt.geom.Rectangle2D;

/**
 * One entry of the drawing list: a tile or a text at its place.
 *
 * @param x the left of the box around it, on the screen
 * @param y the top of that box
 * @param depth the screen y at which it stands on the ground
 */
public record DrawItem(Appearance appearance, double x, double y, double depth) {
    public boolean intersects(Rectangle2D area) {
        // A stamp between two pixels is drawn at the nearer, so it may reach half a pixel farther.
        return x - 0.5 < area.getMaxX()
                && y - 0.5 < area.getMaxY()
                && x + appearance.width() + 0.5 > area.getMinX()
                && y + appearance.height() + 0.5 > area.getMinY();
    }
}
