package dev.ninegrid.nav;

import dev.ninegrid.Internal;
import dev.ninegrid.world.Position;
import java.util.List;

/** A route, and the nodes that the search for it expanded, in order. */
@Internal
public record Trace(Route route, List<Node> expanded) {
    public Trace {
        expanded = List.copyOf(expanded);
    }

    /** The stretch of a mesh edge that can be seen from the root, which is the start or a corner. */
    @Internal
    public record Node(Position root, Position intervalStart, Position intervalEnd) {}
}
