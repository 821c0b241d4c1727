package dev.ninegrid.server.zone.spawn;

import dev.ninegrid.map.UnitObject;
import dev.ninegrid.server.game.GameVersion;
import dev.ninegrid.server.game.InitialValues;
import dev.ninegrid.server.zone.entity.Entity;
import dev.ninegrid.server.zone.entity.ZoneClock;
import dev.ninegrid.world.Position;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a zone remembers about one of its map's unit objects: how the object last looked, and which unit it has spawned.
 */
final class SpawnPoint {
    static final long NEVER = Long.MAX_VALUE;

    private static final Pattern STORED = Pattern.compile(
            "(saved|unsaved) (present|deleted) ([0-9]{1,9}) ([0-9]{1,18}) ([0-9]{1,9}) (-?[0-9]{1,18}) (-?[0-9]{1,18}) (\\w+) (.*)",
            Pattern.DOTALL);

    private final int key;
    private String kind;
    private int objectId;
    private String name = "";
    private Position position;
    private int unitId;
    private long respawnFrame = NEVER;
    private boolean saved;
    private boolean deleted;
    private @Nullable UnitObject object;

    SpawnPoint(int key, String kind, Position position) {
        this.key = key;
        this.kind = kind;
        this.position = position;
        unitId = key;
    }

    /** The id of its first unit, which identifies the spawn point for good. */
    int key() {
        return key;
    }

    String kind() {
        return kind;
    }

    int objectId() {
        return objectId;
    }

    String name() {
        return name;
    }

    Position position() {
        return position;
    }

    /** The id of its latest unit, which may have been removed. */
    int unitId() {
        return unitId;
    }

    long respawnFrame() {
        return respawnFrame;
    }

    boolean isSaved() {
        return saved;
    }

    /** Whether its object has been deleted from the map. A saved spawn point is kept, in case the object comes back. */
    boolean isDeleted() {
        return deleted;
    }

    /** Its object on the current map; null until one has been matched. */
    @Nullable
    UnitObject object() {
        return object;
    }

    void applyKindRenames(GameVersion game) {
        kind = game.currentKindName(kind);
    }

    void matchWith(UnitObject current) {
        object = current;
        deleted = false;
    }

    void markDeleted() {
        object = null;
        deleted = true;
    }

    /** Remembers how the object looks now. */
    void update(UnitObject current, boolean kindIsSaved) {
        objectId = current.id();
        name = InitialValues.nameOf(current);
        position = current.position();
        saved |= kindIsSaved;
    }

    void spawned(Entity unit) {
        unitId = unit.id();
        saved = unit.isSaved();
    }

    void setRespawnFrame(long frame) {
        respawnFrame = frame;
    }

    String encode(ZoneClock clock) {
        return String.join(
                " ",
                saved ? "saved" : "unsaved",
                deleted ? "deleted" : "present",
                Integer.toString(unitId),
                Long.toString(respawnFrame == NEVER ? 0 : clock.millisIn(respawnFrame - clock.frame())),
                Integer.toString(objectId),
                Integer.toString(position.x()),
                Integer.toString(position.y()),
                kind,
                name);
    }

    /** Empty if the text is damaged. */
    static Optional<SpawnPoint> decode(String key, String text, ZoneClock clock) {
        Matcher parts = STORED.matcher(text);
        if (!key.matches("[0-9]{1,9}") || !parts.matches()) {
            return Optional.empty();
        }
        var point = new SpawnPoint(
                Integer.parseInt(key), parts.group(8), new Position((int) Long.parseLong(parts.group(6)), (int)
                        Long.parseLong(parts.group(7))));
        point.saved = parts.group(1).equals("saved");
        point.deleted = parts.group(2).equals("deleted");
        point.unitId = Integer.parseInt(parts.group(3));
        long respawnMillis = Long.parseLong(parts.group(4));
        point.respawnFrame = respawnMillis == 0 ? NEVER : clock.frame() + clock.framesUntil(respawnMillis);
        point.objectId = Integer.parseInt(parts.group(5));
        point.name = parts.group(9);
        return Optional.of(point);
    }
}
