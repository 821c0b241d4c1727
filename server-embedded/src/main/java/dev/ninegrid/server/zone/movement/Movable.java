package dev.ninegrid.server.zone.movement;

import dev.ninegrid.game.GameData;
import dev.ninegrid.nav.NavMesh;
import dev.ninegrid.world.Bounds;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.Unit;
import org.jspecify.annotations.Nullable;

/** What path searches, obstacles and crowds need to know about a unit. */
public interface Movable {
    Unit unit();

    /** The current agent. A player gets a new one when their connection drops or is replaced. */
    MovementAgent movement();

    /** The current entry of its kind in {@code game.json}. */
    GameData.UnitKind kindData();

    /** Its kind's radius in thousandths of a tile; 0 if the kind has none. */
    default int radius() {
        return kindData().radius();
    }

    /** The ground that it walks on now: the mesh for its radius, with every obstacle except itself. */
    NavMesh mesh();

    /** The ground that it blocks now, or null. */
    @Nullable
    Bounds obstacleBox();

    /** Moves the unit to where it fits, and lets it go on with what it was doing. Call outside a handler. */
    void displace(Position to);

    boolean isPlayer();

    /** Whether the unit has left the zone. */
    boolean isGone();
}
