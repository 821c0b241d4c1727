package dev.ninegrid.server.store;

import dev.ninegrid.world.Position;
import java.util.Map;

/** What a player finds again at their next login. */
public record SavedPlayer(String map, Position position, int facing, Map<String, String> data) {
    /** Of all keys and values together, in characters. */
    public static final int MAX_DATA_LENGTH = 1_048_576;

    public SavedPlayer {
        data = Map.copyOf(data);
        long length = 0;
        for (Map.Entry<String, String> entry : data.entrySet()) {
            length += (long) entry.getKey().length() + entry.getValue().length();
        }
        if (length > MAX_DATA_LENGTH) {
            throw new IllegalArgumentException(
                    "A player's data has " + length + " characters. Keep it to " + MAX_DATA_LENGTH + " or fewer.");
        }
    }
}
