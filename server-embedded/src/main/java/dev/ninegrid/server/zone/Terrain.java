package dev.ninegrid.server.zone;

import dev.ninegrid.map.Area;
import dev.ninegrid.map.Entries;
import dev.ninegrid.map.Portal;
import dev.ninegrid.map.UnitObject;
import dev.ninegrid.nav.Landings;
import dev.ninegrid.nav.NavMesh;
import dev.ninegrid.nav.PathFinder;
import dev.ninegrid.nav.Route;
import dev.ninegrid.nav.Spawner;
import dev.ninegrid.server.link.PublishedMap;
import dev.ninegrid.world.Grid;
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

/** A map made ready to play on. Any thread may use it. */
public final class Terrain {
    private static final int MAX_TRACED_NODES = 5_000;

    private final PublishedMap map;
    private final Grid grid;
    private final NavMesh mesh;
    private final Landings landings;
    private final Function<RandomGenerator, Position> spawner;
    private final List<Area> areas;
    private final List<Portal> portals;
    private final Map<String, String> properties;
    private final Entries entries;
    private final Map<String, Spawner> entrySpawners = new ConcurrentHashMap<>();
    private final List<UnitObject> unitObjects;
    private final Queue<PathFinder> idleFinders = new ConcurrentLinkedQueue<>();

    public Terrain(
            PublishedMap map,
            NavMesh mesh,
            Landings landings,
            Function<RandomGenerator, Position> spawner,
            List<Area> areas,
            List<Portal> portals,
            Entries entries,
            List<UnitObject> unitObjects,
            Map<String, String> properties) {
        this.properties = properties;
        this.unitObjects = unitObjects;
        this.areas = areas;
        this.portals = portals;
        this.entries = entries;
        this.map = map;
        this.mesh = mesh;
        this.landings = landings;
        this.spawner = spawner;
        grid = new Grid(map.info().getCellSize());
    }

    public String name() {
        return map.info().getName();
    }

    Optional<String> property(String name) {
        return Optional.ofNullable(properties.get(Area.key(name)));
    }

    /** The map's width and height. */
    Position size() {
        var info = map.info();
        return new Position(
                info.getMax().getX() - info.getMin().getX(),
                info.getMax().getY() - info.getMin().getY());
    }

    List<Area> areas() {
        return areas;
    }

    List<Portal> portals() {
        return portals;
    }

    List<UnitObject> unitObjects() {
        return unitObjects;
    }

    public PublishedMap map() {
        return map;
    }

    Grid grid() {
        return grid;
    }

    public NavMesh mesh() {
        return mesh;
    }

    public Position spawnPoint(RandomGenerator random) {
        return spawner.apply(random);
    }

    public boolean hasEntry(String name) {
        return !entries.shapesOf(name).isEmpty();
    }

    /** A place for one who arrives at a named entry; empty if the map has none of that name. */
    Optional<Position> entryPoint(String name, RandomGenerator random) {
        List<Shape> shapes = entries.shapesOf(name);
        return shapes.isEmpty()
                ? Optional.empty()
                : Optional.of(entrySpawners
                        .computeIfAbsent(name, first -> new Spawner(mesh, shapes))
                        .pick(random));
    }

    /** For a unit that is new to the map. A point in a wall gives a side of it that is not sealed off. */
    Position nearestWalkable(Position position) {
        return landings.at(position);
    }

    /** For a unit that jumps. A target in a wall gives the nearest ground that it could walk to. */
    Position landing(Position origin, Position target) {
        return landings.from(origin, target);
    }

    Route findPath(Position from, Position to) {
        return withFinder(finder -> finder.find(from, to));
    }

    SearchTrace tracePath(Position from, Position to) {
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
