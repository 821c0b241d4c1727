package dev.ninegrid.nav.search;

import dev.ninegrid.nav.mesh.BakedMesh;
import dev.ninegrid.nav.mesh.MeshLocation;
import java.util.function.IntPredicate;

/** The start and the goal of a search, and the corners that each of them sees. The stages of a search share them. */
public final class PathEnds {
    private MeshLocation start = new MeshLocation();
    private MeshLocation goal = new MeshLocation();
    private VisibleCornerSweep fromStart;
    private VisibleCornerSweep fromGoal;
    private boolean swept;
    private long startSweeps;

    public PathEnds(BakedMesh baked) {
        fromStart = new VisibleCornerSweep(baked.mesh(), baked.corners(), baked.deadEnds());
        fromGoal = new VisibleCornerSweep(baked.mesh(), baked.corners(), baked.deadEnds());
    }

    public MeshLocation start() {
        return start;
    }

    public MeshLocation goal() {
        return goal;
    }

    public VisibleCornerSweep fromStart() {
        return fromStart;
    }

    public VisibleCornerSweep fromGoal() {
        return fromGoal;
    }

    /** Exchanges the start and the goal, with their sweeps. */
    public void swap() {
        MeshLocation location = start;
        start = goal;
        goal = location;
        VisibleCornerSweep sweep = fromStart;
        fromStart = fromGoal;
        fromGoal = sweep;
        startSweeps++;
    }

    /** Call this when the start or the goal has moved. */
    public void forgetSweeps() {
        swept = false;
    }

    /** Sweeps from both ends, unless that has been done. It skips the dead ends that contain neither. */
    public void sweep() {
        sweepInto(entrance -> false);
    }

    /** Like {@link #sweep}, but also looks into the dead ends whose entrance edges pass the test. */
    public void sweepInto(IntPredicate wanted) {
        if (!swept || fromStart.hasSkipped(wanted)) {
            fromStart.from(start, goal, wanted);
            startSweeps++;
        }
        if (!swept || fromGoal.hasSkipped(wanted)) {
            fromGoal.from(goal, start, wanted);
        }
        swept = true;
    }

    /** Rises whenever {@link #fromStart} changes. */
    public long startSweeps() {
        return startSweeps;
    }
}
