package dev.ninegrid.server.zone.replication;

import static dev.ninegrid.server.testing.Scenario.at;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.ninegrid.api.Attribute;
import dev.ninegrid.api.Game;
import dev.ninegrid.client.ClientOptions;
import dev.ninegrid.client.SyncMode;
import dev.ninegrid.server.game.LoadedGame;
import dev.ninegrid.server.testing.Scenario;
import dev.ninegrid.server.testing.ScenarioPlayer;
import dev.ninegrid.server.testing.TwoMapGame;
import dev.ninegrid.world.Unit;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What connected clients see of edits to the map's units and to their kinds. */
class MapUnitReplicationTest {
    private static final Game RULES = rules -> rules.declare(
            Attribute.integer("mood", 0).visibleToAll(),
            Attribute.integer("luck", 0).visibleToOwner());

    @TempDir
    Path folder;

    private void writeKinds(String name, int value) {
        TwoMapGame.write(folder.resolve("game.json"), """
                {"start": "east", "units": {
                  "player": {"speed": %2$d, "attributes": {"luck": %2$d}},
                  "rat": {"name": "%1$s", "color": "#00000%2$d", "attributes": {"mood": %2$d}}}}""".formatted(name, value));
    }

    private static List<String> ratsSeenBy(ScenarioPlayer player) {
        return player.view().units().stream()
                .filter(unit -> !unit.isPlayer())
                .map(MapUnitReplicationTest::describe)
                .sorted()
                .toList();
    }

    private static String describe(Unit unit) {
        return unit.name() + " " + unit.position().tileX() + " " + unit.attributes();
    }

    @ParameterizedTest
    @EnumSource
    void editsShowWithoutAReconnect(SyncMode mode) {
        TwoMapGame.write(
                TwoMapGame.writeIn(folder).resolve("maps/east.tmx"),
                TwoMapGame.mapWith(TwoMapGame.unit(30, "rat", 2, 7), TwoMapGame.unit(31, "rat", 3, 7, "mood", "9")));
        writeKinds("Rat", 1);
        LoadedGame game = TwoMapGame.load(folder, null, RULES);
        var world = Scenario.playing(game, Scenario.newDatabase());
        ScenarioPlayer ada = world.join("Ada", at(5, 5), ClientOptions.PLAIN.withSync(mode));
        assertEquals(List.of("Rat 2.0 {mood=1}", "Rat 3.0 {mood=9}"), ratsSeenBy(ada));

        writeKinds("Vole", 8);
        game = TwoMapGame.load(folder, game, RULES);
        world.components.play(game);
        world.runFor(Duration.ofSeconds(2));
        assertEquals(List.of("Vole 2.0 {mood=8}", "Vole 3.0 {mood=9}"), ratsSeenBy(ada));
        assertEquals(Map.of("luck", 8), ada.view().ownAttributes());
        assertEquals("#000008", ada.client.game().data().kind("rat").color());
        ada.client.walkTo(at(5, 9));
        world.runFor(Duration.ofSeconds(1));
        assertEquals(at(5, 9), ada.self().position());

        TwoMapGame.write(
                folder.resolve("maps/east.tmx"),
                TwoMapGame.mapWith(TwoMapGame.unit(30, "rat", 4, 7), TwoMapGame.unit(32, "rat", 6, 7)));
        world.components.play(TwoMapGame.load(folder, game, RULES));
        world.runFor(Duration.ofSeconds(2));
        assertEquals(List.of("Vole 4.0 {mood=8}", "Vole 6.0 {mood=8}"), ratsSeenBy(ada));
    }
}
