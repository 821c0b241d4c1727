package dev.ninegrid.map;

import static dev.ninegrid.map.testing.TestMaps.boxes;
import static dev.ninegrid.map.testing.TestMaps.layer;
import static dev.ninegrid.map.testing.TestMaps.map;
import static dev.ninegrid.map.testing.TestMaps.objects;
import static dev.ninegrid.map.testing.TestMaps.properties;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.testing.PublicMaps;
import dev.ninegrid.world.Bounds;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.Shape;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class MapConventionsTest {
    private static final String TWO = "0,0,0,0, 0,1,1,0, 0,0,0,0";
    private static final List<Bounds> THOSE_CELLS = List.of(new Bounds(1000, 1000, 3000, 2000));

    @Test
    void spawnAreasComeFromLayersAndFromMarkedObjects() throws Exception {
        assertEquals(THOSE_CELLS, boxes(map(layer("start", TWO)).spawnAreas()));
        assertEquals(
                THOSE_CELLS,
                boxes(map(objects("Spawn", "<object x='10' y='10' width='20' height='10'/>"))
                        .spawnAreas()));
        assertEquals(
                List.of(new Shape.Polyline(List.of(new Position(500, 700)))),
                map(objects(
                                "Objects",
                                "<object class='player_start' x='5' y='7'><point/></object><object name='Bat' type='spawn'/>"))
                        .spawnAreas());
    }

    @Test
    void portalsNameAMapAndPerhapsATile() throws Exception {
        String door = "<object name='Door' x='10' y='10' width='20' height='10'>"
                + properties("dest_map", "caves/deep.tmx", "dest_x", "7", "dest_y", "2.25") + "</object>";
        Shape area = Shape.rectangle(THOSE_CELLS.get(0));

        assertEquals(
                List.of(new Portal("Door", area, "caves/deep.tmx", new Position(7500, 2250), "")),
                map(objects("Objects", door)).portals());
        assertEquals(
                List.of(new Portal("exit", area, "../hall.json#north", null, "")),
                map(layer("name='exit'", properties("exitUrl", "../hall.json#north"), TWO))
                        .portals());
        assertEquals(
                2,
                map("<tile id='0'>" + properties("exitUrl", "hall.tmj") + "</tile>", layer("Floor", TWO))
                        .portals()
                        .size());
    }

    @Test
    void areaHasItsPropertiesInAnySpelling() throws Exception {
        String lair = "<object id='7' name='Lair' width='10' height='10'>" + properties("Max Wolves", "3", "note", " ")
                + "</object>";

        Area area = map(objects("Objects", lair)).areas().get(0);

        assertEquals(Optional.of("3"), area.property("max_wolves"));
        assertEquals(Optional.empty(), area.property("note"));
    }

    @Test
    void mapSetsCellSizeAndRadiusInTiles() throws Exception {
        GameMap set = map(properties("cell_size", "16", "Unit Radius", "0.45"));
        assertEquals(List.of(16_000, 450), List.of(set.cellSize(), set.unitRadius()));
        assertEquals(List.of(32_000, 300), List.of(map("").cellSize(), map("").unitRadius()));
    }

    @Test
    void theManaWorld() throws Exception {
        GameMap map = Maps.open(PublicMaps.file("tiled/themanaworld/maps/011-3.tmx"));

        assertEquals("011-3", map.name());
        assertEquals(
                3215L * 1_000_000,
                boxes(map.walls()).stream()
                        .mapToLong(box -> (long) box.width() * box.height())
                        .sum());
        assertEquals(List.of(), map.spawnAreas());
        assertEquals(
                List.of(new Portal(
                        "To Lake Cave",
                        Shape.rectangle(new Bounds(31_000, 14_000, 32_000, 15_000)),
                        "011-4",
                        new Position(73_500, 10_500),
                        "")),
                map.portals());
    }

    @Test
    void tuxemon() throws Exception {
        GameMap town = Maps.open(PublicMaps.file("tiled/tuxemon/mods/tuxemon/maps/tt_paper_town.tmx"));
        GameMap cave = Maps.open(PublicMaps.file("tiled/tuxemon/mods/tuxemon/maps/rubberduck_cave_01.tmx"));

        assertTrue(boxes(town.walls()).contains(new Bounds(15_000, 17_000, 32_000, 22_000)));
        assertTrue(cave.walls().stream().anyMatch(Shape.Polyline.class::isInstance));
    }
}
