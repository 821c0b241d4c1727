package dev.ninegrid.nav;

import dev.ninegrid.Internal;
import dev.ninegrid.world.Bounds;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.Shape;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** The navmeshes of one map, one for each unit radius, each baked when it is first asked for. Any thread may use it. */
@Internal
public final class NavMeshCache {
    /** Besides the map's own. */
    public static final int MAX_RADII = 16;

    private final Bounds bounds;
    private final List<Shape> walls;
    private final Map<Integer, NavMesh> meshes = new ConcurrentHashMap<>();

    public NavMeshCache(Bounds bounds, List<Shape> walls) {
        this.bounds = bounds;
        this.walls = List.copyOf(walls);
    }

    /**
     * The first call for a radius bakes its mesh, which can take a second, so do not make it on a frame thread.
     *
     * @throws IllegalArgumentException as {@link NavMesh#bake} does, or if there are too many radii
     */
    public NavMesh get(int radius) {
        return ifBaked(radius).orElseGet(() -> bake(radius));
    }

    /** Never waits. */
    public Optional<NavMesh> ifBaked(int radius) {
        return Optional.ofNullable(meshes.get(radius));
    }

    private synchronized NavMesh bake(int radius) {
        if (!meshes.containsKey(radius) && meshes.size() > MAX_RADII) {
            throw new IllegalArgumentException(
                    "A radius of %s tiles is one too many: units may have %d different radii. Let some kinds share one."
                            .formatted((double) radius / Position.PER_TILE, MAX_RADII));
        }
        return meshes.computeIfAbsent(radius, first -> NavMesh.bake(bounds, walls, radius));
    }
}
