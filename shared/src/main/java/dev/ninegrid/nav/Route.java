package dev.ninegrid.nav;

import dev.ninegrid.Internal;
import dev.ninegrid.nav.geometry.PlaneMath;
import dev.ninegrid.world.Position;
import java.util.List;

/**
 * A path to walk, as {@link PathFinder} returns it.
 *
 * @param corners the points to walk to in turn, without the start; empty when there is nowhere to go
 * @param partial whether the goal cannot be reached, so that the path ends at the nearest point that can
 */
public record Route(List<Position> corners, boolean partial) {
    @Internal
    public Route {
        corners = List.copyOf(corners);
    }

    /** The length of the walk from its start, in thousandths of a tile, not rounded. */
    public double length(Position from) {
        double length = 0;
        Position at = from;
        for (Position corner : corners) {
            length += PlaneMath.length((double) corner.x() - at.x(), (double) corner.y() - at.y());
            at = corner;
        }
        return length;
    }
}
