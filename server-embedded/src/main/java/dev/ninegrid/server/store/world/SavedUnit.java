package dev.ninegrid.server.store.world;

import dev.ninegrid.world.Position;
import java.util.Map;

/** The saved state of a unit that is not a player. The id is the unit's id in its zone. */
public record SavedUnit(int id, String kind, String name, Position position, int facing, Map<String, String> data) {
    public SavedUnit {
        data = Map.copyOf(data);
    }
}
