package dev.ninegrid.server.zone;

import dev.ninegrid.map.UnitObject;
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
final class MapUnits {
    private static final Logger LOG = LoggerFactory.getLogger(MapUnits.class);

    private final Scene scene;
    private final NavigableMap<Integer, SpawnPoint> points = new TreeMap<>();

    /** No respawn is due before it. */
    private long nextRespawnFrame = SpawnPoint.NEVER;

    MapUnits(Scene scene) {
        this.scene = scene;
    }

    /** Empty if its unit has its kind's. */
    static String nameOf(UnitObject object) {
        String name = object.area().name();
        return name.length() > Scene.MAX_NAME_LENGTH ? "" : name;
    }

    void load(Map<String, String> stored) {
        stored.forEach((key, text) -> SpawnPoint.decode(key, text, scene.calendar, scene.frame())
                .ifPresent(point -> points.put(point.key, point)));
    }

    Map<String, String> encode(Predicate<SpawnPoint> chosen) {
        return points.values().stream()
                .filter(chosen)
                .collect(Collectors.toMap(
                        point -> Integer.toString(point.key), point -> point.encode(scene.calendar, scene.frame())));
    }

    /** The highest id that any of their units has had. */
    int lastUnitId() {
        return points.values().stream().mapToInt(point -> point.unitId).max().orElse(0);
    }

    /** The ids of the saved units whose objects have been deleted. */
    Set<Integer> deletedUnits() {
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
    List<UnitObject> match() {
        Edition edition = scene.edition();
        points.values().forEach(point -> point.kind = edition.presentNameOf(point.kind));
        List<SpawnPoint> known =
                points.values().stream().filter(point -> !isDormant(point)).toList();
        List<UnitObject> objects = scene.terrain().unitObjects();
        Map<UnitObject, SpawnPoint> matches = SpawnPointMatcher.match(edition, known, objects);
        matches.forEach((object, point) -> {
            point.object = object;
            point.isDeleted = false;
        });
        var kept = new HashSet<>(matches.values());
        known.stream()
                .filter(point -> !point.isDeleted && !kept.contains(point))
                .forEach(this::delete);
        var added = new ArrayList<>(objects);
        added.removeIf(
                object -> matches.containsKey(object) || edition.kindOf(object).isEmpty());
        return adoptStartingUnits(added);
    }

    /** Its unit is in the database, and out of play until its kind is saved again. Meanwhile its object has an unsaved one. */
    private boolean isDormant(SpawnPoint point) {
        return point.isSaved
                && point.object == null
                && !scene.edition().data().kind(point.kind).saved()
                && scene.cast.withId(point.unitId) == null;
    }

    private void delete(SpawnPoint point) {
        point.object = null;
        point.isDeleted = true;
        if (!point.isSaved) {
            points.remove(point.key);
        }
        Actor actor = scene.cast.withId(point.unitId);
        if (actor != null && point.isSaved) {
            scene.storedUnits.takeOutOfPlay(actor);
        } else if (actor != null) {
            if (!actor.items.isEmpty()) {
                LOG.warn(
                        "The object of {} has been deleted from the map '{}'. Its kind is not saved, so its items {} are gone.",
                        actor,
                        scene.map(),
                        actor.items);
            }
            actor.remove();
        }
        scene.storedUnits.warnOfDeletion(point.unitId);
    }

    /** An object takes over a saved unit that {@code ZoneStarted} used to spawn in its place. Returns the other objects. */
    private List<UnitObject> adoptStartingUnits(List<UnitObject> added) {
        var others = new ArrayList<>(added);
        Set<UnitObject> adopters = Collections.newSetFromMap(new IdentityHashMap<>());
        added.stream()
                .collect(Collectors.groupingBy(
                        object -> scene.edition().kindOf(object).orElseThrow()))
                .forEach((kind, objects) -> {
                    if (scene.edition().data().kind(kind).saved()) {
                        scene.saver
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
    void place(List<UnitObject> added) {
        for (SpawnPoint point : points.values()) {
            if (point.object != null) {
                update(point, point.object);
            }
        }
        for (UnitObject object : added) {
            if (scene.cast.isFull()) {
                LOG.warn(
                        "{}: the zone is full, so this and later objects are not spawned. Remove units.",
                        object.label());
                break;
            }
            var point = new SpawnPoint(
                    scene.cast.lastId + 1, scene.edition().kindOf(object).orElseThrow(), object.position());
            point.object = object;
            points.put(point.key, point);
            spawn(point, object);
        }
        nextRespawnFrame = scene.frame();
        scene.markUnsaved();
    }

    private void update(SpawnPoint point, UnitObject object) {
        Position before = point.position;
        point.objectId = object.id();
        point.name = nameOf(object);
        point.position = object.position();
        point.isSaved |= scene.edition().data().kind(point.kind).saved();
        Actor actor = scene.cast.withId(point.unitId);
        if (actor != null) {
            point.respawnFrame = SpawnPoint.NEVER;
            actor.spawnPoint = point;
            actor.origin = object;
            actor.hasOwnName &= point.name.isEmpty();
            actor.applyKind();
            if (!before.equals(point.position)) {
                actor.teleport(Actor.pointOf(scene.terrain().nearestWalkable(point.position)));
            }
        }
    }

    private void spawn(SpawnPoint point, UnitObject object) {
        Actor actor = scene.spawn(point.kind, Actor.pointOf(object.position()));
        point.unitId = actor.id();
        point.isSaved = actor.isSaved;
        update(point, object);
    }

    /** It does nothing if the object has spawned another unit since. */
    void respawnLater(SpawnPoint point, Actor removed, long frames) {
        Actor present = scene.cast.withId(point.unitId);
        if (point.unitId == removed.id() && (present == null || present.isGone())) {
            long before = point.respawnFrame;
            scene.transaction().onRollback(() -> point.respawnFrame = before);
            point.respawnFrame = scene.frame() + frames;
            nextRespawnFrame = Math.min(nextRespawnFrame, point.respawnFrame);
            markUnsaved(point);
        }
    }

    /** Call in each frame, outside a handler. */
    void respawnDue() {
        if (nextRespawnFrame > scene.frame()) {
            return;
        }
        nextRespawnFrame = SpawnPoint.NEVER;
        for (SpawnPoint point : points.values()) {
            UnitObject object = point.object;
            if (object != null
                    && point.respawnFrame != SpawnPoint.NEVER
                    && scene.edition().data().kinds().containsKey(point.kind)) {
                if (point.respawnFrame <= scene.frame() && !scene.cast.isFull()) {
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
            scene.markUnsaved();
        }
    }
}
