package dev.ninegrid.server.zone.state;

import static dev.ninegrid.server.testing.SavedChestGame.ofKind;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.api.Attribute;
import dev.ninegrid.api.Event;
import dev.ninegrid.api.Game;
import dev.ninegrid.api.Holder;
import dev.ninegrid.api.Point;
import dev.ninegrid.api.Unit;
import dev.ninegrid.server.testing.SavedChestGame;
import dev.ninegrid.server.testing.TwoMapGame;
import dev.ninegrid.testkit.TestPlayer;
import dev.ninegrid.testkit.TestWorld;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Saved data under rules that have retyped, renamed or dropped what it speaks of. */
class SavedDataMigrationTest {
    private static final Attribute<Integer> WHOLE =
            Attribute.integer("level", 1).saved();
    private static final Attribute<Double> DECIMAL =
            Attribute.decimal("level", 1).saved();
    private static final Attribute<String> TEXT =
            Attribute.text("level", "none").saved();

    private TestWorld world;
    private TestPlayer ada;

    @TempDir
    Path folder;

    private void start(Game game) {
        world = SavedChestGame.start(folder, game);
        ada = world.join("Ada");
        world.zone("east").spawn("chest", new Point(3, 3));
    }

    private List<Holder> holders() {
        return List.of(
                ada.player(),
                world.zone("east"),
                ofKind(world.zone("east"), "chest").get(0));
    }

    private void change(Game game, boolean andRestart) {
        world.reload(SavedChestGame.with(game));
        if (andRestart) {
            world.restart();
            ada = world.join("Ada");
        }
    }

    private <T> void assertAllHave(Attribute<T> attribute, T value) {
        assertEquals(
                List.of(value, value, value),
                holders().stream().map(holder -> holder.get(attribute)).toList());
    }

    private void editData(String... replacements) {
        String data = SavedChestGame.DATA;
        for (int index = 0; index < replacements.length; index += 2) {
            data = data.replace(replacements[index], replacements[index + 1]);
        }
        TwoMapGame.write(folder.resolve("game.json"), data);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void valueIsConvertedWhereNothingIsLostAndOtherwiseWaitsForAConversion(boolean restarts) {
        start(rules -> rules.declare(WHOLE));
        holders().forEach(holder -> holder.set(WHOLE, 42));

        change(rules -> rules.declare(TEXT), restarts);
        assertAllHave(TEXT, "42");
        change(rules -> rules.declare(DECIMAL), restarts);
        assertAllHave(DECIMAL, 42.0);

        holders().forEach(holder -> holder.set(DECIMAL, 2.75));
        change(rules -> rules.declare(WHOLE), restarts);
        assertAllHave(WHOLE, 1);
        change(rules -> {}, restarts);
        change(rules -> rules.convert(WHOLE, old -> (int) Math.round((Double) old)), restarts);
        assertAllHave(WHOLE, 3);
    }

    @Test
    void kindsFirstValueDoesNotHideOneThatWaitsForAConversion() {
        start(rules -> rules.declare(DECIMAL));
        holders().forEach(holder -> holder.set(DECIMAL, 77.5));
        editData("\"saved\": true", "\"saved\": true, \"attributes\": {\"level\": 100}");
        change(rules -> rules.declare(WHOLE), true);
        ofKind(world.zone("east"), "chest").get(0).teleport(new Point(4, 4));
        world.restart();
        ada = world.join("Ada");

        change(rules -> rules.convert(WHOLE, old -> (int) Math.round((Double) old)), true);

        assertAllHave(WHOLE, 78);
    }

    @Test
    void valueThatDoesNotFitOutlivesBeingSetOver() {
        start(rules -> rules.declare(TEXT));
        holders().forEach(holder -> holder.set(TEXT, "high"));
        change(rules -> rules.declare(DECIMAL), true);
        holders().forEach(holder -> holder.set(DECIMAL, 2.5));

        change(rules -> rules.declare(WHOLE), true);
        assertAllHave(WHOLE, 1);
        change(rules -> rules.declare(TEXT), true);

        assertAllHave(TEXT, "high");
    }

    @Test
    void removedKindsItemsAndAttributesWaitAndRenamedOnesCarryOn() {
        start(rules -> rules.declare(WHOLE));
        holders().forEach(holder -> holder.set(WHOLE, 7));
        ada.player().give("coin", 5);
        ofKind(world.zone("east"), "chest").get(0).give("coin", 2);
        Attribute<Integer> rank = Attribute.integer("rank", 0).saved();

        editData("chest", "box", "coin", "penny");
        change(rules -> rules.declare(rank), true);
        assertEquals(Map.of(), ada.player().items());
        assertEquals(List.of(ada.player()), world.zone("east").units());
        ada.player().give("penny", 1);

        editData("chest", "box", "coin", "penny", "\"start\"", """
                "renamed": {"units": {"chest": "box"}, "items": {"coin": "penny"}, "attributes": {"level": "rank"}}, "start\"""");
        change(rules -> rules.declare(rank), true);

        Unit box = ofKind(world.zone("east"), "box").get(0);
        assertEquals(
                List.of(Map.of("penny", 6), Map.of("penny", 2)),
                List.of(ada.player().items(), box.items()));
        assertEquals(
                List.of(7, 7, 7),
                List.of(
                        ada.player().get(rank),
                        box.get(rank),
                        world.zone("east").get(rank)));
    }

    @Test
    void mapThatIsRenamedKeepsItsUnitsAndItsPlayersEvenIfThatIsDeclaredLate() throws IOException {
        start(rules -> {});
        ada.walkTo(new Point(10, 5));
        ada.walkTo(new Point(4, 9));
        ada.player().zone().spawn("chest", new Point(3, 3)).give("gem", 1);
        Files.move(folder.resolve("maps/west.tmx"), folder.resolve("maps/far.tmx"));

        editData("west", "far");
        change(rules -> {}, true);
        assertEquals("east", ada.player().zone().map());

        editData("west", "far", "\"start\"", "\"renamed\": {\"maps\": {\"west\": \"far\"}}, \"start\"");
        change(rules -> {}, true);

        assertEquals(
                List.of("far", new Point(4, 9)),
                List.of(ada.player().zone().map(), ada.player().position()));
        assertEquals(Map.of("gem", 1), ofKind(world.zone("far"), "chest").get(0).items());
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void zoneFollowsItsMapIntoAFolder(boolean whileRunning) throws IOException {
        start(rules -> {});
        world.zone("west").spawn("chest", new Point(3, 3)).give("gem", 1);
        leadTo("north/west");
        Files.delete(folder.resolve("maps/west.tmx"));

        if (whileRunning) {
            change(rules -> {}, false);
            world.advance(Duration.ofSeconds(5));
        } else {
            world.restart();
        }

        assertEquals(List.of(Map.of("gem", 1)), chestsOn("north/west"));
        world.restart();
        assertEquals(List.of(Map.of("gem", 1)), chestsOn("north/west"));
    }

    @Test
    void mapThatIsOutOfUseKeepsItsZoneFromANamesakeInAFolder() {
        start(rules -> {});
        world.zone("west").spawn("chest", new Point(3, 3)).give("gem", 1);

        leadTo("north/west");
        world.restart();
        assertEquals(List.of(), chestsOn("north/west"));

        leadTo("west");
        world.restart();
        assertEquals(List.of(Map.of("gem", 1)), chestsOn("west"));
    }

    /** Makes this the game's second map. */
    private void leadTo(String map) {
        TwoMapGame.write(folder.resolve("maps/" + map + ".tmx"), TwoMapGame.map("east"));
        TwoMapGame.write(folder.resolve("maps/east.tmx"), TwoMapGame.map(map));
        editData("west", map);
    }

    private List<Map<String, Integer>> chestsOn(String map) {
        return ofKind(world.zone(map), "chest").stream().map(Unit::items).toList();
    }

    @Test
    void eachGameHasItsOwnPlace() {
        start(rules -> {});
        ada.walkTo(new Point(10, 5));

        editData("\"start\"", "\"id\": \"other\", \"start\"");
        world.restart();
        assertEquals("east", world.join("Ada").player().zone().map());

        editData();
        world.restart();
        assertEquals("west", world.join("Ada").player().zone().map());
    }

    @Test
    void savedUnitThatNowStandsInAWallMovesOut() {
        start(rules -> {});
        world.restart();
        TwoMapGame.write(
                folder.resolve("maps/east.tmx"),
                TwoMapGame.map("west")
                        .replace("x='200' y='0' width='10' height='100'", "x='20' y='0' width='15' height='100'"));
        var restored = new ArrayList<Point>();

        change(
                rules -> rules.on(
                        Event.ZoneRestored.class,
                        event -> restored.add(event.zone().units().get(0).position())),
                true);

        assertEquals(1, restored.size());
        assertTrue(restored.get(0).x() > 3.5, restored.toString());
    }
}
