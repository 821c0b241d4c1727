package dev.ninegrid.nav.survey;

import dev.ninegrid.nav.NavMesh;
import dev.ninegrid.nav.geometry.PlaneMath;
import dev.ninegrid.nav.geometry.SegmentTree;
import dev.ninegrid.nav.mesh.BakedMesh;
import dev.ninegrid.nav.mesh.HalfEdgeMesh;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Finds passages that are too narrow for a unit. A chord from a corner across open ground to a nearby wall is a gap if
 * no unit can cross it and if it leads somewhere, which a notch in a wall does not.
 *
 * <p>A position on the outline of the walls is a segment's number plus a fraction of that segment. Positions that a
 * unit can walk beside are marked. A chord between two rings leads around an obstacle, and a chord within one ring
 * leads somewhere only if there are marks on both of its sides. Chords between the same two unmarked stretches belong
 * to the same passage.
 */
final class NarrowGapFinder {
    /** Grown corners are polygons, not arcs, so they can close a gap that is wider than the unit by this fraction. */
    private static final double CORNER_EXCESS = 0.09;

    private static final int SAMPLES_EACH_WAY = 16;

    private final BakedMesh baked;
    private final double reach;
    private final BakedMesh pointMesh;
    private final SegmentTree outline;
    private final boolean[] regionIsWalked;
    private final double[] marks;
    private final Map<Set<Integer>, NavMeshSurvey.Gap> narrowest = new LinkedHashMap<>();

    private NarrowGapFinder(NavMesh navMesh) {
        baked = navMesh.baked();
        reach = 2 * (1 + CORNER_EXCESS) * baked.clearance();
        pointMesh = navMesh.bakeAtRadiusZero();
        outline = pointMesh.boundary().edges();
        regionIsWalked = new boolean[pointMesh.mesh().regionCount()];
        SegmentTree walked = baked.boundary().edges();
        double[] places = new double[walked.count()];
        int count = 0;
        for (int i = 0; i < walked.count(); i++) {
            long middle = PlaneMath.between(walked.start(i), walked.end(i), 0.5);
            int segment = outline.nearest(middle, 0, outline.count());
            double share = PlaneMath.project(middle, outline.start(segment), outline.end(segment));
            regionIsWalked[pointMesh.boundary().regionOf(segment)] = true;
            // A mark at a corner would be on both sides of a chord from it.
            if (share > 0 && share < 1) {
                places[count++] = segment + share;
            }
        }
        marks = Arrays.stream(places, 0, count).sorted().distinct().toArray();
    }

    static List<NavMeshSurvey.Gap> find(NavMesh navMesh) {
        if (navMesh.baked().clearance() == 0 || navMesh.isEmpty()) {
            return List.of();
        }
        return new NarrowGapFinder(navMesh).all();
    }

    private List<NavMeshSurvey.Gap> all() {
        for (int i = 0; i < outline.count(); i++) {
            int segment = i;
            long corner = outline.start(segment);
            if (regionIsWalked[pointMesh.boundary().regionOf(segment)]
                    && PlaneMath.turn(pointBefore(segment), corner, outline.end(segment)) < 0) {
                outline.forEachWithin(corner, reach, opposite -> consider(segment, opposite));
            }
        }
        var gaps = new ArrayList<>(narrowest.values());
        gaps.sort(Comparator.comparingInt(NavMeshSurvey.Gap::width).reversed());
        return gaps;
    }

    private void consider(int segment, int opposite) {
        long corner = outline.start(segment);
        double share = PlaneMath.project(corner, outline.start(opposite), outline.end(opposite));
        long foot = PlaneMath.between(outline.start(opposite), outline.end(opposite), share);
        int here = stretchAt(segment, 0);
        int there = stretchAt(opposite, share);
        if (here == there
                || !leadsIntoTheOpen(segment, foot)
                || PlaneMath.turn(outline.start(opposite), outline.end(opposite), corner) <= 0) {
            return;
        }
        long middle = PlaneMath.between(corner, foot, 0.5);
        int region = pointMesh.boundary().regionOf(segment);
        if (pointMesh.boundary().regionOf(opposite) == region
                && pointMesh.locator().regionAt(middle) == region
                && isClosed(corner, foot)
                && !outline.cross(corner, PlaneMath.between(corner, foot, 0.9))) {
            narrowest.merge(
                    Set.of(here, there),
                    new NavMeshSurvey.Gap(
                            PlaneMath.position(middle), (int) Math.round(PlaneMath.distance(corner, foot)), (int)
                                    Math.ceil(reach)),
                    (known, found) -> found.width() < known.width() ? found : known);
        }
    }

    /** A chord that runs along one of its corner's own walls spans no passage. */
    private boolean leadsIntoTheOpen(int segment, long foot) {
        long corner = outline.start(segment);
        return PlaneMath.turn(pointBefore(segment), corner, foot) > 0
                || PlaneMath.turn(corner, outline.end(segment), foot) > 0;
    }

    private long pointBefore(int segment) {
        int ring = pointMesh.boundary().ringOf(segment);
        return outline.start(
                segment > pointMesh.boundary().ringStart(ring)
                        ? segment - 1
                        : pointMesh.boundary().ringStart(ring + 1) - 1);
    }

    /** Numbers the stretches between marks. A ring's last stretch runs on into its first. */
    private int stretchAt(int segment, double share) {
        int ring = pointMesh.boundary().ringOf(segment);
        int first = marksBefore(pointMesh.boundary().ringStart(ring));
        int count = marksBefore(pointMesh.boundary().ringStart(ring + 1)) - first;
        return ring + first + (marksBefore(segment + share) - first) % Math.max(1, count);
    }

    private int marksBefore(double place) {
        int found = Arrays.binarySearch(marks, place);
        return found >= 0 ? found : -found - 1;
    }

    /** Samples only the middle of the chord, since a unit could cross it nowhere else. */
    private boolean isClosed(long corner, long foot) {
        for (int i = -SAMPLES_EACH_WAY; i <= SAMPLES_EACH_WAY; i++) {
            long sample = PlaneMath.between(corner, foot, 0.5 + CORNER_EXCESS / 2 * i / SAMPLES_EACH_WAY);
            if (baked.locator().polygonAt(sample) != HalfEdgeMesh.NONE) {
                return false;
            }
        }
        return true;
    }
}
