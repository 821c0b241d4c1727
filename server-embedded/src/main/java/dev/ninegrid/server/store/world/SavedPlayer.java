package dev.ninegrid.server.store.world;

import dev.ninegrid.world.Position;
import java.util.Map;

/**
 * A player's saved state.
 *
 * @param map the map that they were last on, in whichever game; the position and the facing refer to it
 * @param data what all games store for them, each game under its own keys
 */
public record SavedPlayer(String map, Position position, int facing, Map<String, String> data) {
    public SavedPlayer {
        data = Map.copyOf(data);
    }
}
