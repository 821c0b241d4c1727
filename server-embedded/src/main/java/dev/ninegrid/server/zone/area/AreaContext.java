package dev.ninegrid.server.zone.area;

import dev.ninegrid.nav.NavMesh;
import dev.ninegrid.world.Position;
import java.util.random.RandomGenerator;

/** What an area needs from its zone. */
public interface AreaContext {
    /** The zone's ground as it is now, with its obstacles, for a unit of the map's own radius. */
    NavMesh mesh();

    Position nearestWalkable(Position position);

    RandomGenerator random();
}
