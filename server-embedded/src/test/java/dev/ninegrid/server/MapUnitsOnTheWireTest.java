package dev.ninegrid.server;

import static dev.ninegrid.server.Scenario.at;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.ninegrid.api.Attribute;
import dev.ninegrid.api.Game;
import dev.ninegrid.client.ClientOptions;
import dev.ninegrid.client.SyncMode;
import dev.ninegrid.server.game.LoadedGame;
import dev.ninegrid.world.Unit;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What connected clients see of edits to the map's units and to their kinds. */
class MapUnitsOnTheWireTest {
    private static final Game RULES = rules -> rules.declare(
            Attribute.integer("mood", 0).visibleToAll(),
            Attribute.integer("luck", 0).visibleToOwner());

    @TempDir
    Path folder;

    private void writeKinds(String name, int value) {
        Arena.write(folder.resolve("game.json"), """
                {"start": "east", "units": {
                  "player": {"speed": %2$d, "attributes": {"luck": %2$d}},
                  "rat": {"name": "%1$s", "color": "#00000%2$d", "attributes": {"mood": %2$d}}}}""".formatted(name, value));
    }

    private static List<String> ratsSeenBy(TestPlayer player) {
        return player.view().units().stream()
                .filter(unit -> !unit.isPlayer())
                .map(MapUnitsOnTheWireTest::describe)
                .sorted()
                .toList();
    }

    private static String describe(Unit unit) {
        return unit.name() + " " + unit.position().tileX() + " " + unit.attributes();
    }

    @ParameterizedTest
    @EnumSource
    void editsShowWithoutAReconnect(SyncMode mode) {
        Arena.write(
                Arena.writeIn(folder).resolve("maps/east.tmx"),
                Arena.mapWith(Arena.unit(30, "rat", 2, 7), Arena.unit(31, "rat", 3, 7, "mood", "9")));
        writeKinds("Rat", 1);
        LoadedGame game = Arena.load(folder, null, RULES);
        var world = Scenario.playing(game, Scenario.newDatabase());
        TestPlayer ada = world.join("Ada", at(5, 5), ClientOptions.PLAIN.withSync(mode));
        assertEquals(List.of("Rat 2.0 {mood=1}", "Rat 3.0 {mood=9}"), ratsSeenBy(ada));

        writeKinds("Vole", 8);
        game = Arena.load(folder, game, RULES);
        world.services.play(game);
        world.runFor(Duration.ofSeconds(2));
        assertEquals(List.of("Vole 2.0 {mood=8}", "Vole 3.0 {mood=9}"), ratsSeenBy(ada));
        assertEquals(Map.of("luck", 8), ada.view().ownAttributes());
        assertEquals("#000008", ada.client.game().data().kind("rat").color());
        ada.client.walkTo(at(5, 9));
        world.runFor(Duration.ofSeconds(1));
        assertEquals(at(5, 9), ada.self().position());

        Arena.write(
                folder.resolve("maps/east.tmx"),
                Arena.mapWith(Arena.unit(30, "rat", 4, 7), Arena.unit(32, "rat", 6, 7)));
        world.services.play(Arena.load(folder, game, RULES));
        world.runFor(Duration.ofSeconds(2));
        assertEquals(List.of("Vole 4.0 {mood=8}", "Vole 6.0 {mood=8}"), ratsSeenBy(ada));
    }
}
