package dev.ninegrid.server.zone.spawn;

import dev.ninegrid.map.UnitObject;
import dev.ninegrid.server.zone.entity.ZoneClock;
import dev.ninegrid.world.Position;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a zone remembers of one of its map's unit objects: how it was last seen, and which unit it has spawned. */
public final class SpawnPoint {
    static final long NEVER = Long.MAX_VALUE;

    private static final Pattern STORED = Pattern.compile(
            "(saved|unsaved) (present|deleted) ([0-9]{1,9}) ([0-9]{1,18}) ([0-9]{1,9}) (-?[0-9]{1,18}) (-?[0-9]{1,18}) (\\w+) (.*)",
            Pattern.DOTALL);

    /** The id of its first unit, which tells it from all others. */
    final int key;

    String kind;
    int objectId;
    String name = "";
    Position position;

    /** Its latest unit, which may have been removed. */
    int unitId;

    long respawnFrame = NEVER;
    public boolean isSaved;

    /** Whether its object has left the map. One that is saved is remembered, in case the object comes back. */
    boolean isDeleted;

    /** Null until it has been matched with one of the present map's. */
    @Nullable
    UnitObject object;

    SpawnPoint(int key, String kind, Position position) {
        this.key = key;
        this.kind = kind;
        this.position = position;
        unitId = key;
    }

    String encode(ZoneClock calendar, long frame) {
        return String.join(
                " ",
                isSaved ? "saved" : "unsaved",
                isDeleted ? "deleted" : "present",
                Integer.toString(unitId),
                Long.toString(respawnFrame == NEVER ? 0 : calendar.millisIn(respawnFrame - frame)),
                Integer.toString(objectId),
                Integer.toString(position.x()),
                Integer.toString(position.y()),
                kind,
                name);
    }

    /** Empty if the text is damaged. */
    static Optional<SpawnPoint> decode(String key, String text, ZoneClock calendar, long frame) {
        Matcher parts = STORED.matcher(text);
        if (!key.matches("[0-9]{1,9}") || !parts.matches()) {
            return Optional.empty();
        }
        var point = new SpawnPoint(
                Integer.parseInt(key), parts.group(8), new Position((int) Long.parseLong(parts.group(6)), (int)
                        Long.parseLong(parts.group(7))));
        point.isSaved = parts.group(1).equals("saved");
        point.isDeleted = parts.group(2).equals("deleted");
        point.unitId = Integer.parseInt(parts.group(3));
        long respawnMillis = Long.parseLong(parts.group(4));
        point.respawnFrame = respawnMillis == 0 ? NEVER : frame + calendar.framesUntil(respawnMillis);
        point.objectId = Integer.parseInt(parts.group(5));
        point.name = parts.group(9);
        return Optional.of(point);
    }
}
