package dev.ninegrid.server.zone.spawn;

import dev.ninegrid.map.UnitObject;
import dev.ninegrid.server.game.GameVersion;
import dev.ninegrid.server.zone.entity.Entity;
import dev.ninegrid.server.zone.entity.ZoneContext;
import dev.ninegrid.world.Position;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps a zone's units in step with its map's unit objects. Each object has a {@link SpawnPoint}, and at most one unit. The
 * spawn points of saved units are committed together with the units, so no object spawns twice, whenever the map is edited.
 */
public final class MapUnitSpawner {
    private static final Logger LOG = LoggerFactory.getLogger(MapUnitSpawner.class);

    private final ZoneContext context;
    private final NavigableMap<Integer, SpawnPoint> points = new TreeMap<>();

    /** No respawn is due before it. */
    private long nextRespawnFrame = SpawnPoint.NEVER;

    public MapUnitSpawner(ZoneContext context) {
        this.context = context;
    }

    /** Empty if its unit has its kind's. */
    public static String nameOf(UnitObject object) {
        String name = object.area().name();
        return name.length() > ZoneContext.MAX_NAME_LENGTH ? "" : name;
    }

    public void load(Map<String, String> stored) {
        stored.forEach((key, text) -> SpawnPoint.decode(key, text, context.calendar, context.frame())
                .ifPresent(point -> points.put(point.key, point)));
    }

    public Map<String, String> encode(Predicate<SpawnPoint> chosen) {
        return points.values().stream()
                .filter(chosen)
                .collect(Collectors.toMap(
                        point -> Integer.toString(point.key),
                        point -> point.encode(context.calendar, context.frame())));
    }

    /** The highest id that any of their units has had. */
    public int lastUnitId() {
        return points.values().stream().mapToInt(point -> point.unitId).max().orElse(0);
    }

    /** The ids of the saved units whose objects have been deleted. */
    public Set<Integer> deletedUnits() {
        return points.values().stream()
                .filter(point -> point.isDeleted)
                .map(point -> point.unitId)
                .collect(Collectors.toSet());
    }

    /**
     * Matches the spawn points with the map as it is now, and takes the units of deleted objects out of play. Restore saved
     * units next, and then call {@link #place}.
     *
     * @return the objects that are new
     */
    public List<UnitObject> match() {
        GameVersion gameVersion = context.gameVersion();
        points.values().forEach(point -> point.kind = gameVersion.currentKindName(point.kind));
        List<SpawnPoint> known =
                points.values().stream().filter(point -> !isDormant(point)).toList();
        List<UnitObject> objects = context.zoneMap().unitObjects();
        Map<UnitObject, SpawnPoint> matches = SpawnPointMatcher.match(gameVersion, known, objects);
        matches.forEach((object, point) -> {
            point.object = object;
            point.isDeleted = false;
        });
        var kept = new HashSet<>(matches.values());
        known.stream()
                .filter(point -> !point.isDeleted && !kept.contains(point))
                .forEach(this::delete);
        var added = new ArrayList<>(objects);
        added.removeIf(object ->
                matches.containsKey(object) || gameVersion.kindOf(object).isEmpty());
        return adoptStartingUnits(added);
    }

    /** Its unit is in the database, and out of play until its kind is saved again. Meanwhile its object has an unsaved one. */
    private boolean isDormant(SpawnPoint point) {
        return point.isSaved
                && point.object == null
                && !context.gameVersion().data().kind(point.kind).saved()
                && context.entities.withId(point.unitId) == null;
    }

    private void delete(SpawnPoint point) {
        point.object = null;
        point.isDeleted = true;
        if (!point.isSaved) {
            points.remove(point.key);
        }
        Entity entity = context.entities.withId(point.unitId);
        if (entity != null && point.isSaved) {
            context.inactiveUnits.takeOutOfPlay(entity);
        } else if (entity != null) {
            if (!entity.items.isEmpty()) {
                LOG.warn(
                        "The object of {} has been deleted from the map '{}'. Its kind is not saved, so its items {} are gone.",
                        entity,
                        context.map(),
                        entity.items);
            }
            entity.remove();
        }
        context.inactiveUnits.warnOfDeletion(point.unitId);
    }

    /** An object takes over a saved unit that {@code ZoneStarted} used to spawn in its place. Returns the other objects. */
    private List<UnitObject> adoptStartingUnits(List<UnitObject> added) {
        var others = new ArrayList<>(added);
        Set<UnitObject> adopters = Collections.newSetFromMap(new IdentityHashMap<>());
        added.stream()
                .collect(Collectors.groupingBy(
                        object -> context.gameVersion().kindOf(object).orElseThrow()))
                .forEach((kind, objects) -> {
                    if (context.gameVersion().data().kind(kind).saved()) {
                        context.saver
                                .startingUnits
                                .successorsAmong(kind, objects, id -> !points.containsKey(id))
                                .forEach((entry, object) -> {
                                    var point = new SpawnPoint(entry.unitId(), kind, entry.position());
                                    point.object = object;
                                    points.put(point.key, point);
                                    adopters.add(object);
                                });
                    }
                });
        others.removeIf(adopters::contains);
        return others;
    }

    /** Passes the objects' edits on to their units, and spawns those of the new objects. */
    public void place(List<UnitObject> added) {
        for (SpawnPoint point : points.values()) {
            if (point.object != null) {
                update(point, point.object);
            }
        }
        for (UnitObject object : added) {
            if (context.entities.isFull()) {
                LOG.warn(
                        "{}: the zone is full, so this and later objects are not spawned. Remove units.",
                        object.label());
                break;
            }
            var point = new SpawnPoint(
                    context.entities.lastId + 1,
                    context.gameVersion().kindOf(object).orElseThrow(),
                    object.position());
            point.object = object;
            points.put(point.key, point);
            spawn(point, object);
        }
        nextRespawnFrame = context.frame();
        context.markUnsaved();
    }

    private void update(SpawnPoint point, UnitObject object) {
        Position before = point.position;
        point.objectId = object.id();
        point.name = nameOf(object);
        point.position = object.position();
        point.isSaved |= context.gameVersion().data().kind(point.kind).saved();
        Entity entity = context.entities.withId(point.unitId);
        if (entity != null) {
            point.respawnFrame = SpawnPoint.NEVER;
            entity.spawnPoint = point;
            entity.origin = object;
            entity.hasOwnName &= point.name.isEmpty();
            entity.applyKind();
            if (!before.equals(point.position)) {
                entity.teleport(Entity.pointOf(context.zoneMap().nearestWalkable(point.position)));
            }
        }
    }

    private void spawn(SpawnPoint point, UnitObject object) {
        Entity entity = context.spawn(point.kind, Entity.pointOf(object.position()));
        point.unitId = entity.id();
        point.isSaved = entity.isSaved;
        update(point, object);
    }

    /** It does nothing if the object has spawned another unit since. */
    public void respawnLater(SpawnPoint point, Entity removed, long frames) {
        Entity present = context.entities.withId(point.unitId);
        if (point.unitId == removed.id() && (present == null || present.isGone())) {
            long before = point.respawnFrame;
            context.transaction().onRollback(() -> point.respawnFrame = before);
            point.respawnFrame = context.frame() + frames;
            nextRespawnFrame = Math.min(nextRespawnFrame, point.respawnFrame);
            markUnsaved(point);
        }
    }

    /** Call in each frame, outside a handler. */
    public void respawnDue() {
        if (nextRespawnFrame > context.frame()) {
            return;
        }
        nextRespawnFrame = SpawnPoint.NEVER;
        for (SpawnPoint point : points.values()) {
            UnitObject object = point.object;
            if (object != null
                    && point.respawnFrame != SpawnPoint.NEVER
                    && context.gameVersion().data().kinds().containsKey(point.kind)) {
                if (point.respawnFrame <= context.frame() && !context.entities.isFull()) {
                    markUnsaved(point);
                    spawn(point, object);
                    markUnsaved(point);
                }
                nextRespawnFrame = Math.min(nextRespawnFrame, point.respawnFrame);
            }
        }
    }

    private void markUnsaved(SpawnPoint point) {
        if (point.isSaved) {
            context.markUnsaved();
        }
    }
}
