package dev.ninegrid.nav.obstacle;

import dev.ninegrid.nav.geometry.PlaneMath;
import dev.ninegrid.nav.mesh.BakedMesh;
import dev.ninegrid.nav.mesh.HalfEdgeMesh;
import dev.ninegrid.nav.mesh.MeshBoundary;
import dev.ninegrid.nav.mesh.MeshLocation;
import dev.ninegrid.nav.search.LineOfSight;
import dev.ninegrid.world.Bounds;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A baked mesh and the boxes on it. Immutable, so any thread may use it: a change gives a new set that shares most of
 * this one. The same box may be in it more than once.
 */
public final class ObstacleSet {
    final BakedMesh baked;
    final ObstacleGrid grid;

    /** By slot. Null where a slot is free; the last one never is. */
    private final @Nullable Obstacle[] slots;

    private final int usedSlots;

    /** The further copies of boxes that already have a slot. They change nothing, so no query looks at them. */
    private final List<Bounds> repeats;

    private volatile @Nullable Enclosures enclosures;

    /** An empty set. */
    public ObstacleSet(BakedMesh baked) {
        this(baked, ObstacleGrid.empty(baked.bounds()), new Obstacle[0], 0, List.of());
    }

    private ObstacleSet(
            BakedMesh baked, ObstacleGrid grid, @Nullable Obstacle[] slots, int usedSlots, List<Bounds> repeats) {
        this.baked = baked;
        this.grid = grid;
        this.slots = slots;
        this.usedSlots = usedSlots;
        this.repeats = repeats;
    }

    public ObstacleSet with(Bounds box) {
        if (find(box) != null) {
            var moreRepeats = new ArrayList<Bounds>(repeats);
            moreRepeats.add(box);
            return new ObstacleSet(baked, grid, slots, usedSlots, moreRepeats);
        }
        int slot = usedSlots == slots.length ? usedSlots : Arrays.asList(slots).indexOf(null);
        var obstacle = new Obstacle(baked, box, slot);
        @Nullable Obstacle[] more = Arrays.copyOf(slots, Math.max(slots.length, slot + 1));
        more[slot] = obstacle;
        return new ObstacleSet(baked, grid.with(obstacle), more, usedSlots + 1, repeats);
    }

    /** Returns null if the box is not in this set. */
    public @Nullable ObstacleSet without(Bounds box) {
        if (repeats.contains(box)) {
            var fewerRepeats = new ArrayList<Bounds>(repeats);
            fewerRepeats.remove(box);
            return new ObstacleSet(baked, grid, slots, usedSlots, fewerRepeats);
        }
        Obstacle obstacle = find(box);
        if (obstacle == null) {
            return null;
        }
        int length = slots.length;
        while (length > 0 && (slots[length - 1] == null || length - 1 == obstacle.slot)) {
            length--;
        }
        @Nullable Obstacle[] fewer = Arrays.copyOf(slots, length);
        if (obstacle.slot < length) {
            fewer[obstacle.slot] = null;
        }
        return new ObstacleSet(baked, grid.without(obstacle), fewer, usedSlots - 1, repeats);
    }

    private @Nullable Obstacle find(Bounds box) {
        for (Obstacle obstacle : grid.around(PlaneMath.point(box.minX(), box.minY()))) {
            if (obstacle.box.equals(box)) {
                return obstacle;
            }
        }
        return null;
    }

    public int size() {
        return usedSlots + repeats.size();
    }

    /** The boxes as they were given, sorted by position. */
    public List<Bounds> boxes() {
        return Stream.concat(all().stream().map(obstacle -> obstacle.box), repeats.stream())
                .sorted(Obstacle.BOX_ORDER)
                .toList();
    }

    /** The boxes, as they were given, whose grown outlines touch the segment. */
    public List<Bounds> boxesAlong(long a, long b) {
        var found = new LinkedHashSet<Bounds>();
        grid.anyAlong(a, b, obstacle -> {
            if (obstacle.outline.touches(a, b)) {
                found.add(obstacle.box);
            }
            return false;
        });
        return List.copyOf(found);
    }

    List<Obstacle> all() {
        var all = new ArrayList<Obstacle>(usedSlots);
        for (Obstacle obstacle : slots) {
            if (obstacle != null) {
                all.add(obstacle);
            }
        }
        return all;
    }

    int slotCount() {
        return slots.length;
    }

    Obstacle inSlot(int slot) {
        return Objects.requireNonNull(slots[slot]);
    }

    /** Whether the point is inside a grown box or on its outline. */
    public boolean touches(long point) {
        for (Obstacle obstacle : grid.around(point)) {
            if (obstacle.outline.contains(point)) {
                return true;
            }
        }
        return false;
    }

    public boolean touches(long a, long b) {
        return grid.anyAlong(a, b, obstacle -> obstacle.outline.touches(a, b));
    }

    /** Whether a unit may stand here. Outlines count as open, except where two things touch from opposite sides. */
    public boolean isOpen(long point) {
        return baked.locator().polygonAt(point) != HalfEdgeMesh.NONE
                && (!touches(point) || OpenSector.at(this, point) != null);
    }

    /** Whether a box keeps a unit from walking along a segment that is clear of the mesh's walls. */
    public boolean blocks(long a, long b) {
        return grid.anyAlong(a, b, obstacle -> SegmentBlocking.blocks(this, obstacle, a, b));
    }

    /**
     * Whether a box keeps a unit from standing at b, or from going on to c. A path may bend where two things touch, as
     * long as all the boxes there are on the inside of the bend.
     */
    public boolean blocksBend(long a, long b, long c) {
        if (!touches(b) || isOpen(b)) {
            return false;
        }
        int turn = Long.signum(PlaneMath.turn(a, b, c));
        return turn == 0
                || Arrays.stream(grid.around(b))
                        .map(obstacle -> obstacle.outline)
                        .anyMatch(outline -> outline.contains(b)
                                && (Long.signum(PlaneMath.turn(a, b, outline.centre())) != turn
                                        || Long.signum(PlaneMath.turn(b, c, outline.centre())) != turn));
    }

    /** Whether a unit can walk straight from one open point to another point. */
    public boolean isClear(long a, long b) {
        var from = new MeshLocation();
        var to = new MeshLocation();
        baked.locator().locate(a, from);
        baked.locator().locate(b, to);
        return to.isOnMesh()
                && (from.sharesPolygonWith(to) || new LineOfSight(baked.mesh(), baked.corners()).isClear(from, to))
                && !blocks(a, b)
                && (!touches(b) || isOpen(b));
    }

    /** Whether a unit can walk from one open point to another, by any route. */
    public boolean areConnected(long a, long b) {
        return baked.locator().regionAt(a) == baked.locator().regionAt(b) && enclosureOf(a) == enclosureOf(b);
    }

    long enclosureOf(long openPoint) {
        Enclosures known = enclosures;
        if (known == null) {
            known = new Enclosures(this);
            enclosures = known;
        }
        return known.labelOf(openPoint);
    }

    /**
     * Returns the point itself if it is open, and otherwise where a unit that is there gets onto open ground. The
     * result is not open only if no point is.
     */
    public long entryPoint(long point) {
        long rounded = withoutRoundingError(point);
        if (isOpen(rounded) || baked.isEmpty()) {
            return rounded;
        }
        long onMesh = baked.locator().polygonAt(point) == HalfEdgeMesh.NONE
                ? baked.boundary().entryPoint(point)
                : point;
        return isOpen(onMesh) ? onMesh : NearestPointSearch.wayOut(this, onMesh);
    }

    /** The nearest open point within {@link MeshBoundary#TOLERANCE}, or the point itself if there is none. */
    public long withoutRoundingError(long point) {
        if (isOpen(point)) {
            return point;
        }
        int reach = MeshBoundary.TOLERANCE;
        long best = point;
        int least = reach * reach + 1;
        for (int ring = 1; ring * ring < least; ring++) {
            for (int dx = -ring; dx <= ring; dx++) {
                for (int dy = -ring; dy <= ring; dy += Math.abs(dx) == ring ? 1 : 2 * ring) {
                    if (dx * dx + dy * dy < least && isOpen(point + PlaneMath.point(dx, dy))) {
                        least = dx * dx + dy * dy;
                        best = point + PlaneMath.point(dx, dy);
                    }
                }
            }
        }
        return best;
    }

    /** Of the points to which a unit can walk from an open point, the one that is nearest to the target. */
    public long nearestReachable(long from, long target) {
        return isOpen(target) && areConnected(from, target) ? target : NearestPointSearch.reachable(this, from, target);
    }
}
