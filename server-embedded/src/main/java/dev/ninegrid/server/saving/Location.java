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
 * @param key empty unless it is in a private instance
 * @param copy tells one private instance from a later one of the same key; 0 for whichever is open
 */
public record Location(String map, @Nullable Position position, int facing, String key, long copy) {
    public static Location on(String map, @Nullable Position position, int facing) {
        return new Location(map, position, facing, "", 0);
    }

    public boolean isPrivate() {
        return !key.isEmpty();
    }

    public Location onMap(String other) {
        return new Location(other, position, facing, key, copy);
    }

    public String encode() {
        return TextList.join(
                map, position == null ? "" : position.x(), position == null ? "" : position.y(), facing, key, copy);
    }

    /** Empty if it is damaged. */
    public static Optional<Location> decode(String stored) {
        try {
            List<String> fields = TextList.split(stored);
            return Optional.of(new Location(
                    fields.get(0),
                    fields.get(1).isEmpty()
                            ? null
                            : new Position(Integer.parseInt(fields.get(1)), Integer.parseInt(fields.get(2))),
                    Facing.normal(Integer.parseInt(fields.get(3))),
                    fields.get(4),
                    Long.parseLong(fields.get(5))));
        } catch (RuntimeException damaged) {
            return Optional.empty();
        }
    }
}
