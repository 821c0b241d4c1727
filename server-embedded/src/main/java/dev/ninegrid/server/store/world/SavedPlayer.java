package dev.ninegrid.server.store.world;

import dev.ninegrid.world.Position;
import java.util.Map;

/**
 * A player's row.
 *
 * @param map with the position and the facing, where they were last, in whichever game
 * @param data all that games keep for them, each under its own keys
 */
public record SavedPlayer(String map, Position position, int facing, Map<String, String> data) {
    public SavedPlayer {
        data = Map.copyOf(data);
    }
}
