package dev.ninegrid.server.game;

import dev.ninegrid.map.Area;
import dev.ninegrid.map.Portal;
import dev.ninegrid.map.PortalEntries;
import dev.ninegrid.map.UnitObject;
import dev.ninegrid.nav.NavMesh;
import dev.ninegrid.nav.PathFinder;
import dev.ninegrid.nav.Route;
import dev.ninegrid.nav.placement.SpawnPointPicker;
import dev.ninegrid.nav.placement.TeleportResolver;
import dev.ninegrid.server.link.PublishedMap;
import dev.ninegrid.world.CellGrid;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.SearchTrace;
import dev.ninegrid.world.Shape;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Function;
import java.util.random.RandomGenerator;

/**
 * A map as zones use it, with its navmesh, areas, portals and unit objects. All zones of the map share it, and any
 * thread may use it.
 */
public final class ZoneMap {
    private static final int MAX_TRACED_NODES = 5_000;

    private final PublishedMap published;
    private final CellGrid grid;
    private final NavMesh mesh;
    private final TeleportResolver teleports;
    private final Function<RandomGenerator, Position> spawner;
    private final List<Area> areas;
    private final List<Portal> portals;
    private final Map<String, String> properties;
    private final PortalEntries entries;
    private final Map<String, SpawnPointPicker> entrySpawners = new ConcurrentHashMap<>();
    private final List<UnitObject> unitObjects;
    private final Queue<PathFinder> idleFinders = new ConcurrentLinkedQueue<>();

    public ZoneMap(
            PublishedMap published,
            NavMesh mesh,
            TeleportResolver teleports,
            Function<RandomGenerator, Position> spawner,
            List<Area> areas,
            List<Portal> portals,
            PortalEntries entries,
            List<UnitObject> unitObjects,
            Map<String, String> properties) {
        this.properties = properties;
        this.unitObjects = unitObjects;
        this.areas = areas;
        this.portals = portals;
        this.entries = entries;
        this.published = published;
        this.mesh = mesh;
        this.teleports = teleports;
        this.spawner = spawner;
        grid = new CellGrid(published.info().getCellSize());
    }

    public String name() {
        return published.info().getName();
    }

    public Optional<String> property(String name) {
        return Optional.ofNullable(properties.get(Area.key(name)));
    }

    /** The map's width and height. */
    public Position size() {
        var info = published.info();
        return new Position(
                info.getMax().getX() - info.getMin().getX(),
                info.getMax().getY() - info.getMin().getY());
    }

    public List<Area> areas() {
        return areas;
    }

    public List<Portal> portals() {
        return portals;
    }

    public List<UnitObject> unitObjects() {
        return unitObjects;
    }

    public PublishedMap published() {
        return published;
    }

    public CellGrid grid() {
        return grid;
    }

    public NavMesh mesh() {
        return mesh;
    }

    public Position spawnPoint(RandomGenerator random) {
        return spawner.apply(random);
    }

    boolean hasEntry(String name) {
        return !entries.shapesOf(name).isEmpty();
    }

    /** A position for a player who arrives at a named entry; empty if the map has no such entry. */
    public Optional<Position> entryPoint(String name, RandomGenerator random) {
        List<Shape> shapes = entries.shapesOf(name);
        return shapes.isEmpty()
                ? Optional.empty()
                : Optional.of(entrySpawners
                        .computeIfAbsent(name, first -> new SpawnPointPicker(mesh, shapes))
                        .pick(random));
    }

    /**
     * Where to place a unit that is new to the map. A point in a wall gives a side of that wall which is not sealed
     * off.
     */
    public Position nearestWalkable(Position position) {
        return teleports.resolve(position);
    }

    /**
     * Where a teleporting unit lands. A target in a wall gives the nearest ground that the unit could walk to from its
     * origin.
     */
    public Position landing(Position origin, Position target) {
        return teleports.resolveFrom(origin, target);
    }

    public Route findPath(Position from, Position to) {
        return withFinder(finder -> finder.find(from, to));
    }

    public SearchTrace tracePath(Position from, Position to) {
        return withFinder(finder -> finder.trace(from, to, MAX_TRACED_NODES));
    }

    private <T> T withFinder(Function<PathFinder, T> search) {
        PathFinder idle = idleFinders.poll();
        PathFinder finder = idle != null ? idle : new PathFinder(mesh);
        T result = search.apply(finder);
        idleFinders.add(finder);
        return result;
    }
}
