package dev.ninegrid.nav.mesh;

import dev.ninegrid.nav.geometry.IntList;
import dev.ninegrid.nav.geometry.LongList;
import dev.ninegrid.nav.geometry.PlaneMath;
import dev.ninegrid.nav.geometry.SegmentTree;
import dev.ninegrid.world.Position;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;

/** The boundary of the mesh, used to move points that are off the mesh onto it. The mesh must not be empty. */
public final class MeshBoundary {
    /**
     * A start this close to the mesh counts as on it, because a unit's position is rounded as it walks along the
     * boundary.
     */
    public static final int TOLERANCE = 3;

    /** How many boundary segments to try in search of one that can be reached without crossing a wall. */
    private static final int MAX_ENTRY_CANDIDATES = 64;

    /** The boundary's segments, ordered by region and then by ring. */
    private final SegmentTree edges;

    private final PolygonLocator locator;
    private final SegmentTree walls;
    private final int clearance;

    /** The first segment of each region, with an extra entry that ends the last region. */
    private final int[] firstSegment;

    /** The first segment of each ring, in the same layout. */
    private final int[] ringStarts;

    MeshBoundary(HalfEdgeMesh mesh, PolygonLocator locator, SegmentTree walls, int clearance) {
        this.locator = locator;
        this.walls = walls;
        this.clearance = clearance;
        firstSegment = new int[mesh.regionCount() + 1];
        var rings = new ArrayList<long[]>();
        var ring = new LongList();
        boolean[] taken = new boolean[mesh.edgeCount()];
        var starts = new IntList();
        starts.add(0);
        int count = 0;
        for (int first = 0; first < mesh.edgeCount(); first++) {
            if (mesh.twin(first) == HalfEdgeMesh.NONE && !taken[first]) {
                ring.clear();
                for (int edge = first; !taken[edge]; edge = mesh.nextWall(edge)) {
                    taken[edge] = true;
                    ring.add(mesh.start(edge));
                }
                rings.add(ring.toArray());
                count += ring.size();
                starts.add(count);
                firstSegment[mesh.region(mesh.polygon(first)) + 1] = count;
            }
        }
        edges = SegmentTree.inOrder(rings);
        ringStarts = starts.toArray();
    }

    /**
     * Returns the region's point that is nearest to a point outside it, or the fallback if the region is a sliver that
     * contains no integer point.
     */
    public long nearestIn(int region, long point, long fallback) {
        int segment = edges.nearest(point, firstSegment[region], firstSegment[region + 1]);
        long onMesh = pointOnMesh(segment, point);
        return locator.regionAt(onMesh) == region ? onMesh : fallback;
    }

    /**
     * Returns where a unit that is off the mesh enters it. That is the nearest point of the mesh, unless a wall is in
     * between and a point on the unit's own side of the walls is close by.
     */
    public long entryPoint(long point) {
        long nearest = pointOnMesh(edges.nearest(point, 0, edges.count()), point);
        double distance = PlaneMath.distance(point, nearest);
        if (distance <= TOLERANCE || !walls.cross(point, nearest)) {
            return nearest;
        }
        var near = new ArrayList<Integer>();
        edges.forEachWithin(point, distance + 4.0 * clearance + 2 * Position.PER_TILE, near::add);
        near.sort(Comparator.comparingDouble(segment -> edges.distance(segment, point)));
        for (int segment : near.subList(0, Math.min(near.size(), MAX_ENTRY_CANDIDATES))) {
            long candidateEntry = pointOnMesh(segment, point);
            if (locator.polygonAt(candidateEntry) != HalfEdgeMesh.NONE && !walls.cross(point, candidateEntry)) {
                return candidateEntry;
            }
        }
        return nearest;
    }

    /**
     * Projects the point onto the segment, and returns the closest integer point around the projection that lies in the
     * segment's region. The tip of a thin wedge may contain none; the projection then moves along the segment until one
     * is found.
     */
    private long pointOnMesh(int segment, long point) {
        long start = edges.start(segment);
        long end = edges.end(segment);
        int region = regionOf(segment);
        double fraction = PlaneMath.project(point, start, end);
        long best = nearestAround(PlaneMath.between(start, end, fraction), point, region);
        for (double slide = 2 / PlaneMath.distance(start, end);
                slide < 2 && locator.regionAt(best) != region;
                slide *= 2) {
            best = nearestAround(PlaneMath.between(start, end, Math.min(1, fraction + slide)), point, region);
            if (locator.regionAt(best) != region) {
                best = nearestAround(PlaneMath.between(start, end, Math.max(0, fraction - slide)), point, region);
            }
        }
        return best;
    }

    private long nearestAround(long projection, long point, int region) {
        long best = projection;
        long least = Long.MAX_VALUE;
        for (int dx = -1; dx <= 1; dx++) {
            for (int dy = -1; dy <= 1; dy++) {
                long candidate = PlaneMath.point(PlaneMath.x(projection) + dx, PlaneMath.y(projection) + dy);
                long distance = PlaneMath.squaredDistance(candidate, point);
                if (distance < least && locator.regionAt(candidate) == region) {
                    least = distance;
                    best = candidate;
                }
            }
        }
        return best;
    }

    public SegmentTree edges() {
        return edges;
    }

    public int regionOf(int segment) {
        return rangeOf(firstSegment, segment);
    }

    public int ringOf(int segment) {
        return rangeOf(ringStarts, segment);
    }

    public int ringStart(int ring) {
        return ringStarts[ring];
    }

    private static int rangeOf(int[] starts, int segment) {
        int found = Arrays.binarySearch(starts, segment);
        return found >= 0 ? found : -found - 2;
    }
}
