package dev.ninegrid.world;

import dev.ninegrid.Internal;
import java.util.List;

/**
 * How the server found one path.
 *
 * @param corners the path, without its start
 * @param partial whether the goal was out of reach, so that the path ends at the nearest point to it
 * @param expanded the first nodes that the search expanded, in order
 * @param expandedCount how many it expanded in all
 */
@Internal
public record SearchTrace(
        Position start,
        Position goal,
        List<Position> corners,
        boolean partial,
        List<SearchNode> expanded,
        int expandedCount) {
    public SearchTrace {
        corners = List.copyOf(corners);
        expanded = List.copyOf(expanded);
    }

    /** A node of the search: an interval of a mesh edge that is fully visible from the root. */
    public record SearchNode(Position root, Position left, Position right) {}
}
