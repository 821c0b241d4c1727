package dev.ninegrid.nav.search;

import dev.ninegrid.nav.geometry.IntList;
import dev.ninegrid.nav.mesh.DeadEnds;
import dev.ninegrid.nav.mesh.HalfEdgeMesh;
import dev.ninegrid.nav.mesh.MeshLocation;
import dev.ninegrid.nav.mesh.WallCorners;
import java.util.Arrays;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** Lists the corners that are visible from a root, and that a path from the root could bend around. */
public final class VisibleCornerSweep extends VisibilityTraversal {
    /** The corners that the last sweep found, without duplicates. */
    private final IntList found = new IntList();

    /** The entrances of the dead ends that the last sweep skipped. */
    private final IntList skipped = new IntList();

    /** For each corner, the number of the last sweep that saw it. */
    private final int[] seenIn;

    private final DeadEnds deadEnds;
    private int number;
    private @Nullable MeshLocation otherEnd;
    private IntPredicate wantedDeadEnds = entrance -> false;
    private int polygonsCrossed;
    private long polygonMask;

    public VisibleCornerSweep(HalfEdgeMesh mesh, WallCorners corners, DeadEnds deadEnds) {
        super(mesh, corners);
        this.deadEnds = deadEnds;
        seenIn = new int[corners.count()];
    }

    /** Sweeps from one end of a path, and skips the dead ends that are not wanted and do not contain the other end. */
    void from(MeshLocation location, MeshLocation otherEnd, IntPredicate wantedDeadEnds) {
        reset();
        this.otherEnd = otherEnd;
        this.wantedDeadEnds = wantedDeadEnds;
        polygonMask = location.polygonMask();
        castFrom(location);
        followAll();
    }

    public void from(MeshLocation location, int rightX, int rightY, int leftX, int leftY) {
        reset();
        polygonMask = location.polygonMask();
        castFrom(location, rightX, rightY, leftX, leftY);
        followAll();
    }

    public void from(int corner, int rightX, int rightY, int leftX, int leftY) {
        reset();
        castFrom(corner, rightX, rightY, leftX, leftY);
        followAll();
    }

    /** Sweeps the directions in which a path can leave a corner after it has turned left or right around it. */
    public void around(int corner, boolean turnsLeft) {
        int sign = turnsLeft ? -1 : 1;
        from(
                corner,
                sign * corners.aheadX(corner),
                sign * corners.aheadY(corner),
                -sign * corners.behindX(corner),
                -sign * corners.behindY(corner));
    }

    public int foundCount() {
        return found.size();
    }

    /** One of the corners that the last sweep found. */
    public int found(int index) {
        return found.get(index);
    }

    public int[] foundCorners() {
        return found.toArray();
    }

    /** Whether the last sweep saw the corner, even if no path from the root could bend around it. */
    public boolean sees(int corner) {
        return seenIn[corner] == number;
    }

    /** Whether the last sweep skipped a dead end whose entrance passes the test. */
    boolean hasSkipped(IntPredicate test) {
        for (int i = 0; i < skipped.size(); i++) {
            if (test.test(skipped.get(i))) {
                return true;
            }
        }
        return false;
    }

    /** The {@link MeshLocation#maskOf} bits of the polygons that the last sweep saw any part of. */
    public long polygonMask() {
        return polygonMask;
    }

    /** A measure of the work that the last sweep took. */
    public int polygonsCrossed() {
        return polygonsCrossed;
    }

    private void reset() {
        if (++number == Integer.MAX_VALUE) {
            Arrays.fill(seenIn, 0);
            number = 1;
        }
        found.clear();
        skipped.clear();
        polygonsCrossed = 0;
        polygonMask = 0;
        otherEnd = null;
    }

    @Override
    void onCorner(int corner, int dx, int dy) {
        if (seenIn[corner] != number) {
            seenIn[corner] = number;
            if (corners.isTangent(corner, dx, dy)) {
                found.add(corner);
            }
        }
    }

    @Override
    void onBeam(int entry, int rightX, int rightY, int leftX, int leftY) {
        if (otherEnd == null || !deadEnds.leadsAwayFrom(otherEnd, entry) || wantedDeadEnds.test(entry)) {
            postpone(entry, rightX, rightY, leftX, leftY);
        } else {
            skipped.add(entry);
        }
    }

    @Override
    void onPolygon(int polygon, int rightX, int rightY, int leftX, int leftY) {
        polygonsCrossed++;
        polygonMask |= MeshLocation.maskOf(polygon);
    }
}
