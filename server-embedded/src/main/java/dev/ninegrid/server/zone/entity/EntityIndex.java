package dev.ninegrid.server.zone.entity;

import dev.ninegrid.api.Point;
import dev.ninegrid.move.MovementState;
import dev.ninegrid.server.link.ArrayBackedMap;
import dev.ninegrid.server.zone.history.ValueKey;
import dev.ninegrid.server.zone.movement.MovementAgent;
import dev.ninegrid.server.zone.movement.ZoneObstacles;
import dev.ninegrid.world.Bounds;
import dev.ninegrid.world.Cell;
import dev.ninegrid.world.CellGrid;
import dev.ninegrid.world.Facing;
import dev.ninegrid.world.Motion;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.Unit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Creates and removes a zone's entities, and finds them by id and by position. */
public final class EntityIndex {
    private static final int MAX_UNITS = 100_000;
    private static final int LOOKS = 120;

    /** Much finer than the AOI cells, since rules mostly search within a few tiles. */
    private static final CellGrid BUCKETS = new CellGrid(4 * Position.PER_TILE);

    private static final Comparator<Nearby> NEAREST_FIRST = Comparator.comparingDouble(Nearby::distance)
            .thenComparingInt(nearby -> nearby.entity().id());

    private final ZoneContext context;
    private final ArrayBackedMap<Integer, Entity> byId = new ArrayBackedMap<>();
    private final ArrayBackedMap<Integer, PlayerEntity> players = new ArrayBackedMap<>();
    private final Map<Cell, Set<Entity>> byBucket = new HashMap<>();

    /** Kept apart, so that the projectiles of a dense volley need not each look at all the others. */
    private final Map<Cell, Set<Entity>> projectilesByBucket = new HashMap<>();

    private boolean bucketsAreStale;
    private int lastId;

    private record Nearby(Entity entity, double distance) {}

    EntityIndex(ZoneContext context) {
        this.context = context;
    }

    /** The highest id given out so far. Ids are never reused. */
    public int lastId() {
        return lastId;
    }

    /** Makes new entities get ids above this one. Call before any is added. */
    public void reserveIdsUpTo(int id) {
        lastId = id;
    }

    public boolean isFull() {
        return byId.size() >= MAX_UNITS;
    }

    /** Whether the limits on units and on obstacles allow another unit of the kind. */
    public boolean hasRoomFor(String kind) {
        return !isFull()
                && !(context.game().data().kind(kind).isObstacle()
                        && context.obstacles().isFull());
    }

    /** Adds a new unit. If the calling handler is rolled back, the unit is removed again. */
    Entity addUnit(String kind, String name, Position position) {
        return addUnit(takeIdFor(kind), kind, name, position, Facing.SOUTH);
    }

    /** Adds a new unit that is already in flight. A rollback removes it too. */
    Entity addProjectile(String kind, Motion flight) {
        Position origin = flight.from();
        var state = new Unit(
                takeIdFor(kind),
                "",
                Unit.PROJECTILE_LOOK,
                origin,
                Facing.toward(origin, flight.next(), Facing.EAST),
                flight,
                context.map().grid().cellAt(origin),
                false,
                kind,
                Map.of());
        Entity entity = putUnit(state, new MovementAgent(MovementState.FULL_STAMINA, 0));
        entity.setHasOwnName(false);
        entity.applyKind();
        return entity;
    }

    private int takeIdFor(String kind) {
        if (isFull()) {
            throw new IllegalStateException("A zone may have " + MAX_UNITS + " units. Remove some first.");
        }
        if (!hasRoomFor(kind)) {
            throw new IllegalStateException(
                    "A zone may have " + ZoneObstacles.MAX_OBSTACLES + " obstacles. Remove some first.");
        }
        int id = ++lastId;
        context.transaction().onRollback(() -> Optional.ofNullable(withId(id)).ifPresent(this::discard));
        return id;
    }

    /** Adds a unit under an id that it already has, as a saved unit does. */
    public Entity addUnit(int id, String kind, String name, Position position, int facing) {
        Entity entity =
                putUnit(newState(id, kind, name, position, facing), new MovementAgent(MovementState.FULL_STAMINA, 0));
        entity.applyKind();
        return entity;
    }

    /** Adds a player, even to a zone that has reached its limit of units. Call outside a handler. */
    public PlayerEntity addPlayer(String name, Position position, int facing, MovementAgent movement) {
        PlayerEntity player = putPlayer(newState(++lastId, Unit.PLAYER, name, position, facing), movement);
        player.applyKind();
        return player;
    }

    /** Adds a unit exactly as given, without applying its kind. */
    public Entity putUnit(Unit state, MovementAgent movement) {
        var entity = new Entity(context, context.aoi().add(state), movement);
        index(entity);
        return entity;
    }

    /** Adds a player exactly as given, without applying their kind. */
    public PlayerEntity putPlayer(Unit state, MovementAgent movement) {
        var player = new PlayerEntity(context, context.aoi().add(state), movement);
        index(player);
        players.put(player.id(), player);
        return player;
    }

    private void index(Entity entity) {
        byId.put(entity.id(), entity);
        relocate(entity);
        context.history().note(entity.unit(), ValueKey.EXISTENCE, false, true);
    }

    private Unit newState(int id, String kind, String name, Position position, int facing) {
        return new Unit(
                id,
                name,
                lookOf(id, name),
                position,
                facing,
                null,
                context.map().grid().cellAt(position),
                false,
                kind,
                Map.of());
    }

    /** Derived from the name, so that a player looks the same on every visit. */
    private static int lookOf(int id, String name) {
        return Math.floorMod(name.isEmpty() ? id : name.hashCode(), LOOKS);
    }

    void rename(Entity entity, String kind, String name) {
        Unit old = entity.unit();
        context.aoi()
                .replace(
                        entity.aoiEntry(),
                        new Unit(
                                old.id(),
                                name,
                                old.isProjectile() ? old.look() : lookOf(old.id(), name),
                                old.position(),
                                old.facing(),
                                old.motion(),
                                old.cell(),
                                old.away(),
                                kind,
                                old.attributes(),
                                old.hidden()));
    }

    /** Removes the entity at once, and fires no event. */
    public void remove(Entity entity) {
        if (!entity.isGone()) {
            context.history().note(entity.unit(), ValueKey.EXISTENCE, true, false);
        }
        discard(entity);
    }

    private void discard(Entity entity) {
        entity.dispose();
        byId.remove(entity.id());
        if (entity.isPlayer()) {
            players.remove(entity.id());
        }
        leaveBucket(entity);
        context.aoi().remove(entity.aoiEntry());
    }

    /** Call after each step. The buckets are brought up to date only if the rules then search by position. */
    void invalidatePositions() {
        bucketsAreStale = true;
    }

    void relocate(Entity entity) {
        Cell bucket = BUCKETS.cellAt(entity.unit().position());
        if (!bucket.equals(entity.indexBucket())) {
            leaveBucket(entity);
            entity.setIndexBucket(bucket);
            bucketsOf(entity)
                    .computeIfAbsent(bucket, empty -> new LinkedHashSet<>())
                    .add(entity);
        }
    }

    private Map<Cell, Set<Entity>> bucketsOf(Entity entity) {
        return entity.unit().isProjectile() ? projectilesByBucket : byBucket;
    }

    private void leaveBucket(Entity entity) {
        Cell bucket = entity.indexBucket();
        if (bucket != null) {
            bucketsOf(entity)
                    .computeIfPresent(bucket, (same, here) -> here.remove(entity) && here.isEmpty() ? null : here);
        }
    }

    /** Oldest first. While a handler runs, it still lists the entities that the handler has removed. */
    public List<Entity> all() {
        return byId.all();
    }

    List<PlayerEntity> players() {
        return players.all();
    }

    public @Nullable Entity withId(int id) {
        return byId.get(id);
    }

    /** The entities within a distance in tiles: nearest first, and then oldest first. */
    List<Entity> near(Point point, double distance) {
        Position least = Position.ofTiles(point.x() - distance, point.y() - distance);
        Position greatest = Position.ofTiles(point.x() + distance, point.y() + distance);
        var found = new ArrayList<Nearby>();
        Consumer<Entity> measure = entity -> {
            double away = entity.position().distanceTo(point);
            if (away <= distance && !entity.isGone()) {
                found.add(new Nearby(entity, away));
            }
        };
        var area = new Bounds(least.x(), least.y(), greatest.x(), greatest.y());
        forEachAround(area, byBucket, measure);
        if (!projectilesByBucket.isEmpty()) {
            forEachAround(area, projectilesByBucket, measure);
        }
        found.sort(NEAREST_FIRST);
        var entities = new ArrayList<Entity>(found.size());
        for (Nearby nearby : found) {
            entities.add(nearby.entity());
        }
        return entities;
    }

    /** Visits the entities in a rectangle, and possibly others, in no fixed order. It leaves out projectiles. */
    void forEachAround(Bounds area, Consumer<Entity> visitor) {
        forEachAround(area, byBucket, visitor);
    }

    private void forEachAround(Bounds area, Map<Cell, Set<Entity>> buckets, Consumer<Entity> visitor) {
        if (bucketsAreStale) {
            bucketsAreStale = false;
            all().forEach(this::relocate);
        }
        Cell first = BUCKETS.cellAt(new Position(area.minX(), area.minY()));
        Cell last = BUCKETS.cellAt(new Position(area.maxX(), area.maxY()));
        if ((last.x() - first.x() + 1L) * (last.y() - first.y() + 1L) > buckets.size()) {
            buckets.values().forEach(bucket -> bucket.forEach(visitor));
        } else {
            for (int y = first.y(); y <= last.y(); y++) {
                for (int x = first.x(); x <= last.x(); x++) {
                    Set<Entity> bucket = buckets.get(new Cell(x, y));
                    if (bucket != null) {
                        bucket.forEach(visitor);
                    }
                }
            }
        }
    }
}
