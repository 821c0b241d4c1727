package dev.ninegrid.server.zone.movement;

import dev.ninegrid.nav.NavMesh;
import dev.ninegrid.server.zone.external.Checkpointed;
import dev.ninegrid.world.Bounds;
import dev.ninegrid.world.Cell;
import dev.ninegrid.world.CellGrid;
import dev.ninegrid.world.Position;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The units of a zone that block now, and the navmeshes that have their boxes.
 *
 * <p>It is derived from the units' state, and has none of its own to save or undo. Whatever may change a unit's box,
 * including a rollback, {@linkplain #invalidate invalidates} that unit, and the next query reads it again.
 */
public final class ZoneObstacles {
    public static final int MAX_OBSTACLES = NavMesh.MAX_OBSTACLES;

    private static final Logger LOG = LoggerFactory.getLogger(ZoneObstacles.class);
    private static final CellGrid BUCKETS = new CellGrid(8 * Position.PER_TILE);

    private final LongSupplier frame;

    @Checkpointed
    private final Map<Integer, BlockingUnit> byUnit = new HashMap<>();

    @Checkpointed
    private final Map<Cell, List<BlockingUnit>> byBucket = new HashMap<>();

    private final Map<Integer, NavMesh> meshesByRadius = new HashMap<>();
    private final Set<Movable> invalid = new LinkedHashSet<>();

    @Checkpointed
    private final Set<Movable> overLimit = new LinkedHashSet<>();

    /** What each unit that has changed was at the last {@link #takeChanges}. */
    @Checkpointed
    private final Map<Integer, @Nullable BlockingUnit> settled = new LinkedHashMap<>();

    @Checkpointed
    private long version;

    private boolean warned;

    /** The net change over some time. A box that has moved is in both lists. */
    public record Changes(List<Bounds> added, List<Bounds> removed) {
        static final Changes NONE = new Changes(List.of(), List.of());

        public boolean isEmpty() {
            return added.isEmpty() && removed.isEmpty();
        }
    }

    /** @param frame gives the number of the last frame */
    public ZoneObstacles(LongSupplier frame) {
        this.frame = frame;
    }

    /** Call when anything changes that the unit's {@linkplain Movable#obstacleBox box} depends on. */
    public void invalidate(Movable unit) {
        invalid.add(unit);
    }

    /** Reads the invalidated units now. Every query does so first. */
    public void update() {
        if (invalid.isEmpty()) {
            return;
        }
        invalid.forEach(this::update);
        invalid.clear();
        while (!overLimit.isEmpty() && byUnit.size() < MAX_OBSTACLES) {
            update(overLimit.iterator().next());
        }
    }

    private void update(Movable unit) {
        int id = unit.unit().id();
        Bounds box = unit.obstacleBox();
        BlockingUnit before = byUnit.get(id);
        overLimit.remove(unit);
        if (describes(before, unit, box)) {
            return;
        }
        if (before == null && byUnit.size() >= MAX_OBSTACLES) {
            postpone(unit);
            return;
        }
        if (!settled.containsKey(id)) {
            settled.put(id, before);
        }
        version++;
        if (before != null) {
            remove(before);
        }
        if (box != null) {
            BlockingUnit earlier = settled.get(id);
            add(
                    earlier != null && describes(earlier, unit, box)
                            ? earlier
                            : new BlockingUnit(id, box, unit.kindData().seeThrough(), frame.getAsLong() + 1));
        }
    }

    private static boolean describes(@Nullable BlockingUnit obstacle, Movable unit, @Nullable Bounds box) {
        return obstacle == null
                ? box == null
                : obstacle.box().equals(box)
                        && obstacle.seeThrough() == unit.kindData().seeThrough();
    }

    /** Spawning stops at the limit, but a reload or a closing door can still pass it. */
    private void postpone(Movable unit) {
        overLimit.add(unit);
        if (!warned) {
            warned = true;
            LOG.warn(
                    "A zone may have {} obstacles, so {} and any further ones do not block yet. Remove some.",
                    MAX_OBSTACLES,
                    unit);
        }
    }

    private void add(BlockingUnit obstacle) {
        byUnit.put(obstacle.unitId(), obstacle);
        forEachBucket(
                obstacle.box(),
                bucket -> byBucket.computeIfAbsent(bucket, empty -> new ArrayList<>())
                        .add(obstacle));
        meshesByRadius.replaceAll((radius, mesh) -> mesh.with(obstacle.box()));
    }

    private void remove(BlockingUnit obstacle) {
        byUnit.remove(obstacle.unitId());
        forEachBucket(
                obstacle.box(),
                bucket -> byBucket.computeIfPresent(
                        bucket, (same, here) -> here.remove(obstacle) && here.isEmpty() ? null : here));
        meshesByRadius.replaceAll((radius, mesh) -> mesh.without(obstacle.box()));
    }

    private static void forEachBucket(Bounds area, Consumer<Cell> action) {
        Cell first = BUCKETS.cellAt(new Position(area.minX(), area.minY()));
        Cell last = BUCKETS.cellAt(new Position(area.maxX(), area.maxY()));
        for (int y = first.y(); y <= last.y(); y++) {
            for (int x = first.x(); x <= last.x(); x++) {
                action.accept(new Cell(x, y));
            }
        }
    }

    public boolean isEmpty() {
        update();
        return byUnit.isEmpty();
    }

    public boolean isFull() {
        update();
        return byUnit.size() >= MAX_OBSTACLES;
    }

    /** A number that rises with each change. */
    long version() {
        update();
        return version;
    }

    /** Null unless that unit blocks now. */
    public @Nullable BlockingUnit of(int unitId) {
        update();
        return byUnit.get(unitId);
    }

    /** The obstacles whose boxes overlap or touch the area, oldest unit first. */
    public List<BlockingUnit> touching(Bounds area) {
        update();
        var near = new ArrayList<BlockingUnit>();
        long buckets = (area.width() / BUCKETS.cellSize() + 2L) * (area.height() / BUCKETS.cellSize() + 2L);
        if (buckets > byUnit.size()) {
            near.addAll(byUnit.values());
        } else {
            forEachBucket(area, bucket -> near.addAll(byBucket.getOrDefault(bucket, List.of())));
        }
        near.removeIf(obstacle -> !obstacle.box().touches(area));
        return near.size() < 2
                ? near
                : near.stream()
                        .distinct()
                        .sorted(Comparator.comparingInt(BlockingUnit::unitId))
                        .toList();
    }

    /** One of the current map's baked meshes, with all the boxes added. */
    NavMesh addedTo(NavMesh baked) {
        update();
        return byUnit.isEmpty()
                ? baked
                : meshesByRadius.computeIfAbsent(
                        baked.radius(),
                        first -> baked.withObstacles(
                                byUnit.values().stream().map(BlockingUnit::box).toList()));
    }

    /** Call when the zone changes its map, or a checkpoint has replaced the boxes. */
    public void dropMeshes() {
        meshesByRadius.clear();
    }

    /** Returns what has changed since the last call. Call outside a handler. */
    public Changes takeChanges() {
        update();
        if (settled.isEmpty()) {
            return Changes.NONE;
        }
        var added = new ArrayList<Bounds>();
        var removed = new ArrayList<Bounds>();
        settled.forEach((id, before) -> {
            BlockingUnit now = byUnit.get(id);
            if (!Objects.equals(before, now)) {
                if (before != null) {
                    removed.add(before.box());
                }
                if (now != null) {
                    added.add(now.box());
                }
            }
        });
        settled.clear();
        return new Changes(added, removed);
    }
}
