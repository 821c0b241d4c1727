package dev.ninegrid.server.zone.entity;

import static dev.ninegrid.server.testing.SavedChestGame.BANK;
import static dev.ninegrid.server.testing.SavedChestGame.MOOD;
import static dev.ninegrid.server.testing.SavedChestGame.ofKind;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.ninegrid.api.Event;
import dev.ninegrid.api.Game;
import dev.ninegrid.api.Point;
import dev.ninegrid.api.Unit;
import dev.ninegrid.server.testing.SavedChestGame;
import dev.ninegrid.server.testing.TwoMapGame;
import dev.ninegrid.testkit.TestPlayer;
import dev.ninegrid.testkit.TestWorld;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a change to a kind in game.json does to the units that exist. */
class KindChangesTest {
    private static final Game RULES = SavedChestGame.with(rules -> {});

    @TempDir
    Path folder;

    private TestWorld start(String units) {
        TwoMapGame.writeIn(folder);
        write(units, "");
        return TestWorld.start(folder, RULES);
    }

    private void write(String units, String renamed) {
        TwoMapGame.write(
                folder.resolve("game.json"),
                "{'start': 'east', 'items': {'coin': {}}, 'units': {%s}, 'renamed': {'units': {%s}}}"
                        .formatted(units, renamed)
                        .replace('\'', '"'));
    }

    @Test
    void nameSpeedAndAttributesFollowTheKindExceptWhereTheRulesHaveSetThem() {
        TestWorld world = start("'rat': {'name': 'Rat', 'speed': 1, 'attributes': {'mood': 1, 'bank': 5}}");
        Unit plain = world.zone("east").spawn("rat", new Point(2, 20));
        Unit special = world.zone("east").spawn("rat", new Point(2, 22), "Rat");
        special.set(MOOD, 1);
        special.setSpeed(1);

        write("'rat': {'name': 'Big Rat', 'speed': 10, 'attributes': {'mood': 2}}", "");
        world.reload(RULES);
        plain.walkTo(new Point(9, 20));
        special.walkTo(new Point(9, 22));
        world.advance(Duration.ofSeconds(1));

        assertEquals(
                List.of("Big Rat", 2, 0, false),
                List.of(plain.name(), plain.get(MOOD), plain.get(BANK), plain.isMoving()));
        assertEquals(List.of("Rat", 1, true), List.of(special.name(), special.get(MOOD), special.isMoving()));
    }

    @Test
    void savedUnitsAndAbsentPlayersFollowChangesThatAreMadeWhileTheServerIsOff() {
        String kinds =
                "'player': {'attributes': {'bank': %d}}, 'chest': {'name': '%s', 'saved': true, 'attributes': {'bank': %1$d}}";
        TestWorld world = start(kinds.formatted(10, "Chest"));
        world.join("Ada");
        world.join("Bo").player().set(BANK, 10);
        world.zone("east").spawn("chest", new Point(2, 20));
        world.zone("east").spawn("chest", new Point(2, 22), "Mine").set(BANK, 10);

        write(kinds.formatted(20, "Trunk"), "");
        world.restart();
        world.join("Ada");
        world.join("Bo");

        assertEquals(
                List.of("Trunk 20", "Mine 10", "Ada 20", "Bo 10"),
                world.zone("east").units().stream()
                        .map(unit -> unit.name() + " " + unit.get(BANK))
                        .toList());
    }

    @Test
    void playerFollowsAChangeAfterGoingThroughAPortal() {
        TestWorld world = start("'player': {'attributes': {'mood': 1, 'bank': 1}}");
        TestPlayer ada = world.join("Ada");
        ada.player().moveTo("west");
        world.advance(Duration.ofSeconds(1));

        write("'player': {'name': 'Hero', 'attributes': {'mood': 2, 'bank': 3}}", "");
        world.reload(RULES);

        assertEquals(
                List.of("Ada", 2, 3),
                List.of(
                        ada.player().name(),
                        ada.player().get(MOOD),
                        ada.player().get(BANK)));
    }

    @Test
    void unitsThatExistAreSavedAndRenamedWithTheirKind() {
        TestWorld world = start("'chest': {}");
        Unit chest = world.zone("east").spawn("chest", new Point(2, 20));
        chest.give("coin", 3);

        write("'box': {'saved': true}", "'chest': 'box'");
        world.reload(RULES);
        assertEquals("box", chest.kind());
        world.restart();
        assertEquals(Map.of("coin", 3), ofKind(world.zone("east"), "box").get(0).items());

        write("'box': {}", "");
        world.reload(RULES);
        world.restart();
        assertEquals(List.of(), world.zone("east").units());
    }

    @Test
    void savedUnitThatIsRemovedBeforeTheFirstCommitStaysGone() {
        TestWorld world = SavedChestGame.start(
                folder,
                rules -> rules.on(
                        Event.ZoneStarted.class, started -> started.zone().spawn("chest", new Point(3, 3))));
        world.zone("east").units().get(0).remove();

        world.restart();

        assertEquals(List.of(), world.zone("east").units());
    }
}
