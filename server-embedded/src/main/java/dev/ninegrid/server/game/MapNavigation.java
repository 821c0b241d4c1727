package dev.ninegrid.server.game;

import dev.ninegrid.game.GameData;
import dev.ninegrid.nav.NavMesh;
import dev.ninegrid.nav.PathFinder;
import dev.ninegrid.nav.Route;
import dev.ninegrid.nav.placement.TeleportResolver;
import dev.ninegrid.world.Bounds;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.SearchTrace;
import dev.ninegrid.world.Shape;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A map's baked navmeshes, one for each radius, and the searches on them. All zones of the map share it, and any thread
 * may use it. A method that takes a mesh accepts one of these with any obstacles added.
 */
public final class MapNavigation {
    private static final int MAX_TRACED_NODES = 5_000;

    /** A search of this size takes some tens of microseconds. Neither the index nor another thread would speed it up. */
    private static final int MAX_SHORT_SEARCH_NODES = 200;

    private final Bounds bounds;
    private final List<Shape> walls;
    private final List<Shape> spawnAreas;
    private final List<Shape> portals;
    private final Baked standard;
    private final Map<Integer, Baked> byRadius = new ConcurrentHashMap<>();

    private record Baked(
            NavMesh mesh, TeleportResolver teleports, Queue<PathFinder> idleFinders, AtomicLong excessNodes) {}

    /** @param mesh the walls, baked for the map's own unit radius */
    public MapNavigation(NavMesh mesh, Bounds bounds, List<Shape> walls, List<Shape> spawnAreas, List<Shape> portals) {
        this.bounds = bounds;
        this.walls = walls;
        this.spawnAreas = spawnAreas;
        this.portals = portals;
        standard = prepare(mesh);
        byRadius.put(mesh.radius(), standard);
    }

    private Baked prepare(NavMesh mesh) {
        return new Baked(
                mesh, new TeleportResolver(mesh, spawnAreas, portals), new ConcurrentLinkedQueue<>(), new AtomicLong());
    }

    private Baked baked(int radius) {
        // Crowds ask many times in a frame, and computeIfAbsent may lock even if the entry is there.
        Baked known = radius == 0 ? standard : byRadius.get(radius);
        return known != null
                ? known
                : byRadius.computeIfAbsent(radius, first -> prepare(NavMesh.bake(bounds, walls, radius)));
    }

    /**
     * The mesh for a kind's radius, without obstacles. The first call for a radius bakes it, so the game's loader makes
     * that call, and no zone has to wait. The exception is {@link GameLoader#prechecked}.
     *
     * @param radius 0 for the map's own
     */
    public NavMesh mesh(int radius) {
        return baked(radius).mesh();
    }

    public boolean isBaked(int radius) {
        return radius == 0 || byRadius.containsKey(radius);
    }

    /** Where a new unit of a kind is put if its zone has no obstacles. */
    public Position placement(GameData.UnitKind kind, Position wanted) {
        return placement(kind, mesh(kind.radius()), wanted);
    }

    /**
     * Where a new unit of a kind is put. An obstacle goes exactly where it is wanted, as long as that is on the map, so
     * that it can touch and overlap walls and other obstacles.
     */
    public Position placement(GameData.UnitKind kind, NavMesh mesh, Position wanted) {
        return kind.isObstacle() ? bounds.clamp(wanted) : nearestWalkable(mesh, wanted);
    }

    /**
     * Where to place a unit that is new to the map. A point in a wall gives a side of that wall which is not sealed
     * off. A unit that fits nowhere is placed as one of the map's own radius would be.
     */
    private Position nearestWalkable(NavMesh mesh, Position position) {
        NavMesh ground = mesh.isEmpty() ? standard.mesh().withObstacles(mesh.obstacles()) : mesh;
        return baked(ground.radius()).teleports().resolve(ground, position);
    }

    /**
     * Where a teleporting unit lands. A target in a wall gives the nearest ground that the unit could walk to from its
     * origin.
     */
    public Position landing(NavMesh mesh, Position origin, Position target) {
        return mesh.isEmpty()
                ? nearestWalkable(mesh, target)
                : baked(mesh.radius()).teleports().resolveFrom(mesh, origin, target);
    }

    public Route findPath(NavMesh mesh, Position from, Position to) {
        return withFinder(mesh, finder -> {
            Route route = finder.find(mesh, from, to);
            if (finder.unindexedNodes() > MAX_SHORT_SEARCH_NODES) {
                baked(mesh.radius()).excessNodes().addAndGet(finder.unindexedNodes() - MAX_SHORT_SEARCH_NODES);
            }
            return route;
        });
    }

    /** Returns null, and soon, unless the search is short. */
    public @Nullable Route findShortPath(NavMesh mesh, Position from, Position to) {
        return withFinder(
                        mesh, finder -> Optional.ofNullable(finder.findWithin(mesh, from, to, MAX_SHORT_SEARCH_NODES)))
                .orElse(null);
    }

    /** How many search nodes an index of that radius's mesh would have saved since the last call. */
    public long takeExcessNodes(int radius) {
        return isBaked(radius) ? baked(radius).excessNodes().getAndSet(0) : 0;
    }

    public SearchTrace tracePath(NavMesh mesh, Position from, Position to) {
        return withFinder(mesh, finder -> finder.trace(mesh, from, to, MAX_TRACED_NODES));
    }

    private <T> T withFinder(NavMesh mesh, Function<PathFinder, T> search) {
        Baked baked = baked(mesh.radius());
        PathFinder idle = baked.idleFinders().poll();
        PathFinder finder = idle != null ? idle : new PathFinder(baked.mesh());
        T result = search.apply(finder);
        baked.idleFinders().add(finder);
        return result;
    }
}
