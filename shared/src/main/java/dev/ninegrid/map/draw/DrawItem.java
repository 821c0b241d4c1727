package dev.ninegrid.map.draw;

import java.awt.geom.Rectangle2D;

/**
 * One entry of the drawing list: a tile or a text at its position.
 *
 * @param x the left of the box around it, on the screen
 * @param y the top of that box
 * @param depth the screen y at which it stands on the ground
 */
public record DrawItem(Appearance appearance, double x, double y, double depth) {
    public boolean intersects(Rectangle2D area) {
        // An item between two pixels is drawn at the nearer one, so it may extend half a pixel farther.
        return x - 0.5 < area.getMaxX()
                && y - 0.5 < area.getMaxY()
                && x + appearance.width() + 0.5 > area.getMinX()
                && y + appearance.height() + 0.5 > area.getMinY();
    }
}
