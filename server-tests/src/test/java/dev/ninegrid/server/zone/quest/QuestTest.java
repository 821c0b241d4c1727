package dev.ninegrid.server.zone.quest;

import static dev.ninegrid.server.testing.TestMapFolder.box;
import static java.time.Duration.ofSeconds;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.api.Attribute;
import dev.ninegrid.api.Game;
import dev.ninegrid.api.Player;
import dev.ninegrid.api.Point;
import dev.ninegrid.api.Quest;
import dev.ninegrid.api.Unit;
import dev.ninegrid.server.testing.TestMapFolder;
import dev.ninegrid.testkit.TestPlayer;
import dev.ninegrid.testkit.TestWorld;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Portals lead from the town to the forest and the farm, and from the forest to the cave. None leads to the island. */
class QuestTest {
    private static final Attribute<Integer> STAGE = Attribute.integer("stage", 0);
    private static final Attribute<Boolean> HIDDEN = Attribute.flag("hidden");
    private static final Attribute<Boolean> DEAD = Attribute.flag("dead").visibleToAll();
    private static final Quest HUNT = Quest.of("Hunt", "Go");

    @TempDir
    Path folder;

    private TestWorld world;

    @BeforeEach
    void writeGame() throws IOException {
        new TestMapFolder(folder)
                .map(
                        "town",
                        box(1, "", 9_000, 0, 2_000, 2_000, "dest_map", "forest"),
                        box(2, "", 0, 9_000, 2_000, 2_000, "dest_map", "farm"),
                        box(3, "Well", 20_000, 20_000, 2_000, 2_000),
                        box(4, "Spy", 30_000, 30_000, 2_000, 2_000, "unit", "spy"))
                .map(
                        "forest",
                        box(1, "", 0, 9_000, 2_000, 2_000, "dest_map", "town"),
                        box(2, "", 29_000, 0, 2_000, 2_000, "dest_map", "cave"))
                .map("farm", box(1, "", 9_000, 0, 2_000, 2_000, "dest_map", "town"))
                .map("cave", box(1, "", 14_000, 14_000, 2_000, 2_000, "unit", "bat"))
                .map("island");
        Files.writeString(folder.resolve("game.json"), """
                {"start": "town", "maps": {"island": {}}, "items": {"gem": {}},
                 "units": {"rat": {"dead_when": "dead"}, "bat": {}, "spy": {"hidden_when": "hidden"}}}""");
    }

    private static Game rules(Function<Player, List<Quest>> quests) {
        return rules -> {
            rules.declare(STAGE, HIDDEN, DEAD);
            rules.quests(quests);
        };
    }

    private TestPlayer playWith(Function<Player, List<Quest>> quests) {
        world = TestWorld.start(folder, rules(quests));
        return world.join("Ada");
    }

    private Optional<Point> goalAfterASecond(TestPlayer player) {
        world.advance(ofSeconds(1));
        return player.questGoal("Hunt");
    }

    private static Optional<Point> at(double x, double y) {
        return Optional.of(new Point(x, y));
    }

    @Test
    void listFollowsAttributesAndItemsInTheNextFrameAndTheZoneWithinASecond() {
        TestPlayer ada = playWith(player -> List.of(Quest.of(
                "Hunt",
                player.get(STAGE) + " " + player.count("gem") + " "
                        + player.zone().get(STAGE))));

        ada.player().set(STAGE, 1);
        assertEquals(List.of("Hunt: 1 0 0"), ada.quests());
        ada.player().give("gem", 2);
        assertEquals(List.of("Hunt: 1 2 0"), ada.quests());
        world.zone("town").set(STAGE, 3);
        world.advance(ofSeconds(1));
        assertEquals(List.of("Hunt: 1 2 3"), ada.quests());
    }

    @Test
    void arrowLeadsThroughPortalsToAKindThatAnotherMapPlaces() {
        TestPlayer ada = playWith(player -> List.of(HUNT.toKind("bat")));
        var route = new ArrayList<String>();

        for (int leg = 0; leg < 3; leg++) {
            ada.walkTo(ada.questGoal("Hunt").orElseThrow());
            route.add(ada.player().zone().map());
        }

        assertEquals(List.of("forest", "cave", "cave"), route);
        assertEquals(new Point(15, 15), ada.player().position());
    }

    @Test
    void findsAreasPointsAndMaps() {
        TestPlayer ada = playWith(player -> List.of(
                Quest.of("area", "").toName("Well"),
                Quest.of("point", "").toPoint(new Point(3, 4)),
                Quest.of("far point", "").toPoint(new Point(3, 4)).onMap("Farm"),
                Quest.of("map", "").onMap("cave"),
                Quest.of("no route", "").onMap("island"),
                Quest.of("player", "").toName("Ada")));

        assertEquals(at(21, 21), ada.questGoal("area"));
        assertEquals(at(3, 4), ada.questGoal("point"));
        assertEquals(at(1, 10), ada.questGoal("far point"));
        assertEquals(at(10, 1), ada.questGoal("map"));
        assertEquals(Optional.empty(), ada.questGoal("no route"));
        assertEquals(Optional.empty(), ada.questGoal("player"));
    }

    @Test
    void marksTheNearestLivingUnitAndKeepsItUntilAnotherIsClearlyNearer() {
        TestPlayer ada = playWith(player -> List.of(HUNT.toKind("rat")));
        Unit first = world.zone("town").spawn("rat", new Point(7, 1));
        assertEquals(at(7, 1), goalAfterASecond(ada));

        Unit second = world.zone("town").spawn("rat", new Point(1, 6));
        assertEquals(at(7, 1), goalAfterASecond(ada));
        second.teleport(new Point(1, 3));
        assertEquals(at(1, 3), goalAfterASecond(ada));
        second.set(DEAD, true);
        assertEquals(at(7, 1), goalAfterASecond(ada));
        first.remove();
        assertEquals(Optional.empty(), goalAfterASecond(ada));
    }

    @Test
    void noGoalGivesAHiddenUnitAway() {
        TestPlayer ada = playWith(player -> List.of(
                Quest.of("kind", "").toKind("spy"),
                Quest.of("name", "").toName("Spy"),
                Quest.of("unit", "").toUnit(player.zone().units().get(0))));
        List<String> titles = List.of("kind", "name", "unit");
        titles.forEach(title -> assertEquals(at(31, 31), ada.questGoal(title), title));

        world.zone("town").units().get(0).set(HIDDEN, true);
        world.advance(ofSeconds(1));

        titles.forEach(title -> assertEquals(Optional.empty(), ada.questGoal(title), title));
    }

    @Test
    void functionThatChangesStateIsUndoneAndReported() {
        AssertionError fault = assertThrows(
                AssertionError.class,
                () -> playWith(player -> {
                    player.give("gem", 1);
                    return List.of(HUNT);
                }));

        assertTrue(fault.getMessage().contains("the quest list"), fault.getMessage());
        assertTrue(fault.getCause().getMessage().contains("may only read"));
        assertEquals(0, world.zone("town").players().get(0).count("gem"));
    }

    @Test
    void namesAnUnknownKindOrMapAndTheLimit() {
        assertFault("'wolf' is not in \"units\"", List.of(HUNT.toKind("wolf")));
        assertFault("the map 'moon'", List.of(HUNT.onMap("moon")));
        assertFault("20 quests", Collections.nCopies(21, HUNT));
    }

    private void assertFault(String expected, List<Quest> quests) {
        String cause = assertThrows(AssertionError.class, () -> playWith(player -> quests))
                .getCause()
                .getMessage();
        assertTrue(cause.contains(expected), cause);
    }

    @Test
    void repeatedTitleIsReported() {
        String report = assertThrows(AssertionError.class, () -> playWith(player -> List.of(HUNT, HUNT)))
                .getMessage();

        assertTrue(report.contains("two quests with the title 'Hunt'"), report);
    }

    @Test
    void reloadReplacesTheListOrEmptiesIt() {
        TestPlayer ada = playWith(player -> List.of(HUNT));

        world.reload(rules(player -> List.of(Quest.of("Fish", "Wait"))), rules(player -> List.of(HUNT)));
        assertEquals(List.of("Fish: Wait", "Hunt: Go"), ada.quests());
        world.reload(rules -> rules.declare(STAGE));
        assertEquals(List.of(), ada.quests());
    }

    @Test
    void idlePlayersCostOneCallASecondAndBusyOnesHaveABudget() {
        var calls = new AtomicInteger();
        world = TestWorld.start(folder, rules(player -> {
            calls.incrementAndGet();
            return List.of(Quest.of("Hunt", "Stage " + player.get(STAGE)));
        }));
        List<TestPlayer> players = IntStream.range(0, 150)
                .mapToObj(index -> world.join("Player" + index, "town", new Point(5, 5)))
                .toList();
        players.get(0).quests();

        calls.set(0);
        world.advance(ofSeconds(1));
        assertEquals(150, calls.getAndSet(0));

        players.forEach(player -> player.player().set(STAGE, 1));
        players.get(0).quests();
        assertEquals(100 + 150 / 25, calls.get());
        assertEquals(List.of("Hunt: Stage 1"), players.get(149).quests());
    }
}
