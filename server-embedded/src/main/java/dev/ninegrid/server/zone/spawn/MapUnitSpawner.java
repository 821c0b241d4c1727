package dev.ninegrid.server.zone.spawn;

import dev.ninegrid.map.UnitObject;
import dev.ninegrid.server.game.GameVersion;
import dev.ninegrid.server.game.rules.ApiPoints;
import dev.ninegrid.server.game.rules.EngineCause;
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
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps a zone's units in step with its map's unit objects. Each object has a {@link SpawnPoint} and at most one unit.
 *
 * <p>The spawn points of saved units are committed together with those units, so no object spawns twice, whenever the
 * map is edited.
 */
public final class MapUnitSpawner {
    private static final Logger LOG = LoggerFactory.getLogger(MapUnitSpawner.class);

    private final ZoneContext context;
    private final NavigableMap<Integer, SpawnPoint> points = new TreeMap<>();
    private final StartingUnits startingUnits = new StartingUnits();

    /** No respawn is due before this frame. */
    private long nextRespawnFrame = SpawnPoint.NEVER;

    /** Looks after saved units whose objects have been deleted from the map. */
    public interface OrphanHandler {
        /** Takes the unit out of play, and keeps its row. */
        void deactivate(Entity savedUnit);

        /** Called once for each deleted object, whether or not its unit was in play. */
        void objectDeleted(int unitId);
    }

    public MapUnitSpawner(ZoneContext context) {
        this.context = context;
    }

    /** The record of units that {@code ZoneStarted} has spawned, which a new map object may take over. */
    public StartingUnits startingUnits() {
        return startingUnits;
    }

    public void load(Map<String, String> stored) {
        stored.forEach((key, text) ->
                SpawnPoint.decode(key, text, context.clock()).ifPresent(point -> points.put(point.key(), point)));
    }

    /** Forgets all that would not outlast the zone, so that the objects of unsaved units spawn again. */
    public void keepOnlySaved() {
        Map<String, String> saved = encodeSaved();
        points.clear();
        load(saved);
    }

    public Map<String, String> encodeSaved() {
        return encode(SpawnPoint::isSaved);
    }

    public Map<String, String> encodeAll() {
        return encode(point -> true);
    }

    private Map<String, String> encode(Predicate<SpawnPoint> chosen) {
        return points.values().stream()
                .filter(chosen)
                .collect(Collectors.toMap(
                        point -> Integer.toString(point.key()), point -> point.encode(context.clock())));
    }

    /** The highest unit id that a spawn point or a starting unit refers to. No new unit may reuse it. */
    public int lastUnitId() {
        return Math.max(
                startingUnits.lastUnitId(),
                points.values().stream().mapToInt(SpawnPoint::unitId).max().orElse(0));
    }

    /** The ids of the saved units whose objects have been deleted. */
    public Set<Integer> orphanedUnitIds() {
        return points.values().stream()
                .filter(SpawnPoint::isDeleted)
                .map(SpawnPoint::unitId)
                .collect(Collectors.toSet());
    }

    /**
     * Matches the spawn points with the current map, and takes the units of deleted objects out of play. Restore the
     * saved units next, and then call {@link #place}.
     *
     * @return the objects that are new
     */
    public List<UnitObject> match(OrphanHandler orphans) {
        GameVersion game = context.game();
        points.values().forEach(point -> point.applyKindRenames(game));
        List<SpawnPoint> known =
                points.values().stream().filter(point -> !isDormant(point)).toList();
        List<UnitObject> objects = context.map().unitObjects();
        Map<UnitObject, SpawnPoint> matches = SpawnPointMatcher.match(game, known, objects);
        matches.forEach((object, point) -> point.matchWith(object));
        var kept = new HashSet<>(matches.values());
        known.stream()
                .filter(point -> !point.isDeleted() && !kept.contains(point))
                .forEach(point -> delete(point, orphans));
        var added = new ArrayList<>(objects);
        added.removeIf(
                object -> matches.containsKey(object) || game.kindOf(object).isEmpty());
        return adoptStartingUnits(added);
    }

    /**
     * Whether its unit is in the database but out of play, until its kind is saved again. Meanwhile its object has a
     * second, unsaved spawn point.
     */
    private boolean isDormant(SpawnPoint point) {
        return point.isSaved() && point.object() == null && !isSavedKind(point.kind()) && unitOf(point) == null;
    }

    private boolean isSavedKind(String kind) {
        return context.game().data().kind(kind).saved();
    }

    private @Nullable Entity unitOf(SpawnPoint point) {
        return context.entities().withId(point.unitId());
    }

    private void delete(SpawnPoint point, OrphanHandler orphans) {
        point.markDeleted();
        if (!point.isSaved()) {
            points.remove(point.key());
        }
        Entity unit = unitOf(point);
        if (unit != null && point.isSaved()) {
            orphans.deactivate(unit);
        } else if (unit != null) {
            if (unit.hasItems()) {
                LOG.warn(
                        "The object of {} has been deleted from the map '{}'. Its kind is not saved, so its items {} are gone.",
                        unit,
                        context.map().name(),
                        unit.heldItems());
            }
            unit.remove();
        }
        orphans.objectDeleted(point.unitId());
    }

    /**
     * Lets new objects take over the saved units that {@code ZoneStarted} used to spawn in their place. Returns the
     * other objects.
     */
    private List<UnitObject> adoptStartingUnits(List<UnitObject> added) {
        Set<UnitObject> adopters = Collections.newSetFromMap(new IdentityHashMap<>());
        Map<String, List<UnitObject>> byKind = added.stream()
                .collect(Collectors.groupingBy(
                        object -> context.game().kindOf(object).orElseThrow()));
        byKind.forEach((kind, objects) -> {
            if (isSavedKind(kind)) {
                startingUnits
                        .successorsAmong(kind, objects, id -> !points.containsKey(id))
                        .forEach((unit, object) -> {
                            addPoint(unit.unitId(), kind, unit.position(), object);
                            adopters.add(object);
                        });
            }
        });
        return added.stream().filter(object -> !adopters.contains(object)).toList();
    }

    private SpawnPoint addPoint(int key, String kind, Position position, UnitObject object) {
        var point = new SpawnPoint(key, kind, position);
        point.matchWith(object);
        points.put(key, point);
        return point;
    }

    /** Applies the objects' edits to their units, and spawns a unit for each new object. */
    public void place(List<UnitObject> added) {
        for (SpawnPoint point : points.values()) {
            UnitObject object = point.object();
            if (object != null) {
                update(point, object);
            }
        }
        for (UnitObject object : added) {
            String kind = context.game().kindOf(object).orElseThrow();
            if (!context.entities().hasRoomFor(kind)) {
                LOG.warn(
                        "{}: the zone is full, so this and later objects are not spawned. Remove units.",
                        object.label());
                break;
            }
            spawn(
                    addPoint(context.entities().lastId() + 1, kind, object.position(), object),
                    object,
                    EngineCause.MAP_OBJECT);
        }
        nextRespawnFrame = context.frame();
        context.api().markUnsaved();
    }

    private void update(SpawnPoint point, UnitObject object) {
        boolean hasMoved = !point.position().equals(object.position());
        point.update(object, isSavedKind(point.kind()));
        Entity unit = unitOf(point);
        if (unit != null) {
            point.setRespawnFrame(SpawnPoint.NEVER);
            unit.linkTo(object, (removed, frames) -> respawnLater(point, removed, frames));
            if (hasMoved) {
                unit.teleport(ApiPoints.toPoint(context.placement(unit.kind(), point.position())));
            }
        }
    }

    private void spawn(SpawnPoint point, UnitObject object, EngineCause cause) {
        context.causes().during(cause, null, () -> {
            point.spawned(context.api().spawn(point.kind(), ApiPoints.toPoint(object.position())));
            update(point, object);
        });
    }

    /** Does nothing if the object has spawned another unit since. */
    private void respawnLater(SpawnPoint point, Entity removed, long frames) {
        Entity present = unitOf(point);
        if (point.unitId() == removed.id() && (present == null || present.isGone())) {
            long before = point.respawnFrame();
            context.transaction().onRollback(() -> point.setRespawnFrame(before));
            point.setRespawnFrame(context.frame() + frames);
            nextRespawnFrame = Math.min(nextRespawnFrame, point.respawnFrame());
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
            UnitObject object = point.object();
            if (object != null
                    && point.respawnFrame() != SpawnPoint.NEVER
                    && context.game().data().kinds().containsKey(point.kind())) {
                if (point.respawnFrame() <= context.frame()
                        && context.entities().hasRoomFor(point.kind())) {
                    // Before and after, since spawning may turn a saved spawn point into an unsaved one or the reverse.
                    markUnsaved(point);
                    spawn(point, object, EngineCause.RESPAWN);
                    markUnsaved(point);
                }
                nextRespawnFrame = Math.min(nextRespawnFrame, point.respawnFrame());
            }
        }
    }

    private void markUnsaved(SpawnPoint point) {
        if (point.isSaved()) {
            context.api().markUnsaved();
        }
    }
}
