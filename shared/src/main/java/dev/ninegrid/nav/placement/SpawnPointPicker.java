package dev.ninegrid.nav.placement;

import dev.ninegrid.nav.NavMesh;
import dev.ninegrid.nav.geometry.PlaneMath;
import dev.ninegrid.nav.mesh.BakedMesh;
import dev.ninegrid.nav.mesh.HalfEdgeMesh;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.Shape;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;

/** Picks random positions for new units. Immutable, so any thread may use it. */
public final class SpawnPointPicker {
    private final BakedMesh baked;
    private final List<SpawnTriangle> patches = new ArrayList<>();
    private final List<Shape> blocked = new ArrayList<>();
    private final double[] weightUpTo;

    /**
     * Spawns on the walkable parts of the areas, which may be lines or single points too. Where there are none, spawns
     * in the largest open region.
     */
    public SpawnPointPicker(NavMesh navMesh, List<Shape> areas) {
        baked = navMesh.baked();
        for (Shape area : areas) {
            if (!patches.addAll(SpawnTriangle.of(baked, area))) {
                blocked.add(area);
            }
        }
        if (patches.isEmpty()) {
            patches.addAll(SpawnTriangle.ofRegion(baked.mesh(), largestRegion(baked.mesh())));
        }
        weightUpTo = new double[patches.size()];
        double total = 0;
        for (int i = 0; i < weightUpTo.length; i++) {
            total += patches.get(i).weight();
            weightUpTo[i] = total;
        }
    }

    private static int largestRegion(HalfEdgeMesh mesh) {
        double[] areas = mesh.regionAreas();
        int largest = 0;
        for (int region = 1; region < areas.length; region++) {
            if (areas[region] > areas[largest]) {
                largest = region;
            }
        }
        return largest;
    }

    /**
     * A walkable position, evenly spread over the ground to spawn on.
     *
     * @throws IllegalStateException if the mesh is empty
     */
    public Position pick(RandomGenerator random) {
        if (patches.isEmpty()) {
            throw new IllegalStateException(
                    "The map has no ground to spawn on. Remove some walls, or make the unit's radius smaller.");
        }
        int found = Arrays.binarySearch(weightUpTo, random.nextDouble() * weightUpTo[weightUpTo.length - 1]);
        SpawnTriangle patch = patches.get(found >= 0 ? found : -found - 1);
        long point = patch.randomPoint(random);
        int region = baked.mesh().region(patch.polygon());
        if (baked.locator().regionAt(point) != region) {
            point = baked.boundary().nearestIn(region, point, point);
        }
        return PlaneMath.position(point);
    }

    /** The areas in which no unit can stand, in the order given. */
    public List<Shape> blockedAreas() {
        return List.copyOf(blocked);
    }

    /** Returns for each region whether units spawn in it. */
    public boolean[] regionsSpawnedIn() {
        boolean[] spawnedIn = new boolean[baked.mesh().regionCount()];
        for (SpawnTriangle patch : patches) {
            spawnedIn[baked.mesh().region(patch.polygon())] = true;
        }
        return spawnedIn;
    }
}
