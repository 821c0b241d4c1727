package dev.ninegrid.server.saving;

import dev.ninegrid.world.Facing;
import dev.ninegrid.world.Position;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Where a player is, or is to appear.
 *
 * @param position null for the map's spawn area
 * @param key empty unless the location is in a private instance
 * @param copy distinguishes a private instance from a later one with the same key; 0 means whichever is open
 */
public record PlayerLocation(String map, @Nullable Position position, int facing, String key, long copy) {
    public static PlayerLocation on(String map, @Nullable Position position, int facing) {
        return new PlayerLocation(map, position, facing, "", 0);
    }

    public boolean isPrivate() {
        return !key.isEmpty();
    }

    public PlayerLocation onMap(String other) {
        return new PlayerLocation(other, position, facing, key, copy);
    }

    public String encode() {
        return JsonTextList.join(
                map, position == null ? "" : position.x(), position == null ? "" : position.y(), facing, key, copy);
    }

    /** Empty if the text is damaged. */
    public static Optional<PlayerLocation> decode(String stored) {
        try {
            List<String> fields = JsonTextList.split(stored);
            return Optional.of(new PlayerLocation(
                    fields.get(0),
                    fields.get(1).isEmpty()
                            ? null
                            : new Position(Integer.parseInt(fields.get(1)), Integer.parseInt(fields.get(2))),
                    Facing.normalize(Integer.parseInt(fields.get(3))),
                    fields.get(4),
                    Long.parseLong(fields.get(5))));
        } catch (RuntimeException damaged) {
            return Optional.empty();
        }
    }
}
