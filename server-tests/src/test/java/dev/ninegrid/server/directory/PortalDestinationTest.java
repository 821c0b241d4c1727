package dev.ninegrid.server.directory;

import static dev.ninegrid.server.testing.TestMapFolder.box;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.api.Point;
import dev.ninegrid.server.testing.TestMapFolder;
import dev.ninegrid.testkit.TestPlayer;
import dev.ninegrid.testkit.TestWorld;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which map and which place a portal's destination means. */
class PortalDestinationTest {
    @TempDir
    Path folder;

    private TestWorld start(String destination) throws IOException {
        String back = box(5, "Back door", 20_000, 20_000, 500, 500, "start", "true");
        TestMapFolder game = TestMapFolder.startingOn("south/a", folder)
                .map("south/a", box(5, "", 3_000, 0, 1_000, 3_000, "exitUrl", destination), back);
        for (String name : List.of("inn", "north/inn", "south/inn", "north/old mill", "c++", "room#2")) {
            game.map(name, back);
        }
        return TestWorld.start(folder, rules -> {});
    }

    private static TestPlayer travel(TestWorld world) {
        TestPlayer ada = world.join("Ada");
        ada.player().walkTo(new Point(6, 1));
        world.advance(Duration.ofSeconds(3));
        return ada;
    }

    @ParameterizedTest
    @CsvSource({
        "inn.tmx, south/inn, 1",
        "../inn.tmx, inn, 1",
        "../north/inn.tmx, north/inn, 1",
        "..\\NORTH\\Inn.TMX, north/inn, 1",
        "north/inn, north/inn, 1",
        "maps/north/inn.tmx, north/inn, 1",
        "../north/old%20mill.json?v=2#back%20door, north/old mill, 20",
        "https://example.org/game/north/inn.tmj#Back door&amp;moveTo=bar, north/inn, 20",
        "'#Back door', south/a, 20",
        "../c++.tmx, c++, 1",
        "../room#2.tmx, room#2, 1"
    })
    void destinationIsAPathOrAUrl(String destination, String map, int x) throws IOException {
        TestWorld world = start(destination);
        TestPlayer ada = travel(world);

        assertEquals(map, ada.player().zone().map());
        assertEquals(x, ada.player().position().x(), 0.5);
        assertEquals(List.of(), world.warnings());
    }

    @ParameterizedTest
    @CsvSource({
        "inn.tmx#cellar, south/inn, has no entry 'cellar'",
        "west/inn.tmx, inn, no map is in that folder",
        "../../../hut.tmx, south/a, there is no maps/hut.tmx"
    })
    void faultyDestinationGetsAWarning(String destination, String map, String warning) throws IOException {
        TestWorld world = start(destination);
        assertEquals(map, travel(world).player().zone().map());
        assertTrue(world.warnings().toString().contains(warning), world.warnings()::toString);
    }

    @Test
    void playerFollowsAMapIntoAFolder() throws IOException {
        TestMapFolder game = TestMapFolder.startingOn("a", folder)
                .map("a", box(5, "", 3_000, 0, 1_000, 3_000, "dest_map", "inn", "dest_x", "9", "dest_y", "9"))
                .map("inn");
        TestWorld world = TestWorld.start(folder, rules -> {});
        travel(world);
        Files.delete(folder.resolve("maps/inn.tmx"));
        game.map("a", box(5, "", 3_000, 0, 1_000, 3_000, "dest_map", "north/inn"))
                .map("north/inn");
        world.restart();

        TestPlayer ada = world.join("Ada");
        assertEquals("north/inn", ada.player().zone().map());
        assertEquals(new Point(9.5, 9.5), ada.player().position());
    }

    @ParameterizedTest
    @CsvSource({"inn#back, name, 20", "inn#back, dest_x, 7.5", "inn, name, 0.5"})
    void entryComesBeforeTheCoordinatesOfAClassButNotBeforeThePortalsOwn(String destination, String set, double x)
            throws IOException {
        Files.writeString(folder.resolve("game.tiled-project"), """
                {"propertyTypes": [{"name": "Door", "type": "class", "members": [
                  {"name": "dest_x", "type": "int", "value": 0}, {"name": "dest_y", "type": "int", "value": 0}]}]}""");
        String door = box(5, "", 3_000, 0, 1_000, 3_000, "dest_map", destination, set, "7");
        TestMapFolder.startingOn("a", folder)
                .map("a", door.replace("<object ", "<object type='Door' "))
                .map("inn", box(5, "back", 20_000, 20_000, 400, 400));

        assertEquals(
                x,
                travel(TestWorld.start(folder, rules -> {})).player().position().x(),
                0.45);
    }
}
