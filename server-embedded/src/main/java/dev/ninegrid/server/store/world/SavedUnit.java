package dev.ninegrid.server.store.world;

import dev.ninegrid.world.Position;
import java.util.Map;

/** The row of a unit that is no player. The id is the one that it has in its zone. */
public record SavedUnit(int id, String kind, String name, Position position, int facing, Map<String, String> data) {
    public SavedUnit {
        data = Map.copyOf(data);
    }
}
