package dev.ninegrid.server.game;

import dev.ninegrid.map.Area;
import dev.ninegrid.map.Portal;
import dev.ninegrid.map.PortalEntries;
import dev.ninegrid.map.UnitObject;
import dev.ninegrid.nav.NavMesh;
import dev.ninegrid.nav.placement.SpawnPointPicker;
import dev.ninegrid.nav.sight.SightMap;
import dev.ninegrid.server.link.PublishedMap;
import dev.ninegrid.world.CellGrid;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.Shape;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.random.RandomGenerator;

/**
 * A map as zones use it, with its navmesh, areas, portals and unit objects. All zones of the map share it, and any
 * thread may use it.
 */
public final class ZoneMap {

    private final PublishedMap published;
    private final CellGrid grid;
    private final MapNavigation navigation;
    private final SightMap sight;
    private final Function<RandomGenerator, Position> spawner;
    private final List<Area> areas;
    private final List<Portal> portals;
    private final Map<String, String> properties;
    private final PortalEntries entries;
    private final Map<String, SpawnPointPicker> entrySpawners = new ConcurrentHashMap<>();
    private final List<UnitObject> unitObjects;

    public ZoneMap(
            PublishedMap published,
            MapNavigation navigation,
            SightMap sight,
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
        this.navigation = navigation;
        this.sight = sight;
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

    public SightMap sight() {
        return sight;
    }

    public CellGrid grid() {
        return grid;
    }

    public MapNavigation navigation() {
        return navigation;
    }

    /** The mesh for the map's own unit radius, without any zone's obstacles. */
    public NavMesh mesh() {
        return navigation.mesh(0);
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
                        .computeIfAbsent(name, first -> new SpawnPointPicker(mesh(), shapes))
                        .pick(random));
    }
}
