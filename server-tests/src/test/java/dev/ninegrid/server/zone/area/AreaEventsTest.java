package dev.ninegrid.server.zone.area;

import static dev.ninegrid.server.testing.TestMapFolder.box;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.api.Event;
import dev.ninegrid.api.Game;
import dev.ninegrid.api.Point;
import dev.ninegrid.api.Refusal;
import dev.ninegrid.api.Unit;
import dev.ninegrid.server.testing.TestMapFolder;
import dev.ninegrid.testkit.TestPlayer;
import dev.ninegrid.testkit.TestWorld;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Areas and portals along the whole path of a unit. */
class AreaEventsTest {
    private static final Duration SECOND = Duration.ofSeconds(1);

    private final List<String> log = new ArrayList<>();
    private final Game logging = rules -> {
        rules.on(Event.AreaEntered.class, event -> log.add("+" + event.area().name()));
        rules.on(Event.AreaLeft.class, event -> log.add("-" + event.area().name()));
        rules.on(Event.PlayerLeft.class, event -> log.add("left"));
        rules.on(Event.UnitRemoved.class, event -> log.add("removed"));
    };
    private TestMapFolder game;

    @BeforeEach
    void writeGame(@TempDir Path folder) throws IOException {
        game = TestMapFolder.startingOn("a", folder);
    }

    private TestWorld start(String... objects) throws IOException {
        return TestWorld.start(game.map("a", objects).path(), logging);
    }

    private void assertLog(String expected) {
        assertEquals(expected, String.join(" ", log));
        log.clear();
    }

    private static void walk(TestWorld world, Unit unit, double speed, Point goal) {
        unit.setSpeed(speed);
        unit.walkTo(goal);
        world.advanceUntil(() -> !unit.isMoving());
    }

    /** The unit walks along y = 20, and each shape is built round the stretches of that line that it is to cover. */
    @Test
    void eachCrossingOfRandomAreasAtRandomSpeedsGivesOneEnterAndOneLeaveInOrder() throws IOException {
        for (int seed = 0; seed < 12; seed++) {
            var random = new Random(seed);
            var eastward = new TreeMap<Integer, String>();
            var objects = new ArrayList<String>();
            while (objects.size() < 30) {
                int id = objects.size() + 1;
                int x = 3_000 + random.nextInt(25_000);
                int width = 1 + random.nextInt(random.nextBoolean() ? 20 : 3_000);
                int kind = random.nextInt(4);
                List<Integer> edges = switch (kind) {
                    case 0, 1 -> List.of(x, x + width);
                    case 2 -> List.of(x, x + width, x + 2 * width, x + 3 * width);
                    default -> List.of(x - 500, x + 500);
                };
                if (edges.stream().anyMatch(eastward::containsKey)) {
                    continue;
                }
                String outline = switch (kind) {
                    case 0 -> "polygon points='0,-900 W,-900 W,7 0,7'";
                    case 1 -> "polygon points='-700,-300 700,300 %d,300 %d,-300'".formatted(width + 700, width - 700);
                    case 2 ->
                        "polygon points='0,-50 W,-50 W,50 %1$d,50 %1$d,-50 %2$d,-50 %2$d,90 0,90'"
                                .formatted(2 * width, 3 * width);
                    default -> "polyline points='0,-4000 0,100 0,3000 W,5000'";
                };
                objects.add("<object id='%d' name='%d' x='%d' y='20000'><%s/></object>"
                        .formatted(id, id, x, outline.replace("W", "" + width)));
                for (int edge = 0; edge < edges.size(); edge++) {
                    eastward.put(edges.get(edge), (edge % 2 == 0 ? "+" : "-") + id);
                }
            }
            TestWorld world = start(objects.toArray(String[]::new));
            Unit rat = world.zone("a").spawn("rat", new Point(1, 20));

            walk(world, rat, 2 + 28 * random.nextDouble(), new Point(39, 20));
            assertEquals(List.copyOf(eastward.values()), log, "seed " + seed);
            log.clear();

            walk(world, rat, 30, new Point(1, 20));
            List<String> westward = eastward.descendingMap().values().stream()
                    .map(event -> (event.startsWith("+") ? "-" : "+") + event.substring(1))
                    .toList();
            assertEquals(westward, log, "seed " + seed);
            log.clear();
        }
    }

    @Test
    void pathRoundACornerCountsAndTheChordAcrossItDoesNot() throws IOException {
        TestWorld world = start(
                box(1, "", 10_000, 0, 100, 10_000, "collides", "true"),
                box(2, "tip", 10_040, 10_290, 20, 200),
                box(3, "chord", 9_800, 9_500, 500, 600));
        for (int step = 0; step < 12; step++) {
            walk(world, world.zone("a").spawn("rat", new Point(9.6, 5 + step * 0.1)), 30, new Point(10.5, 5));
            assertLog("+tip -tip");
        }
    }

    @Test
    void slidingAndKnockbackCrossAdjacentAreasOfOneName() throws IOException {
        TestWorld world = start(box(1, "a", 5_010, 0, 10, 9_000), box(2, "a", 5_020, 0, 10, 9_000));
        TestPlayer ada = world.join("Ada", "a", new Point(4, 0.5));
        ada.steer(330);
        world.advance(SECOND);
        ada.stop();
        assertLog("+a -a +a -a");

        ada.player().push(new Point(39, ada.player().position().y()), 6);
        world.advance(SECOND);
        assertLog("+a -a +a -a");
    }

    @Test
    void teleportCrossesNothingAndEveryWayOutLeaves() throws IOException {
        game.map("b");
        TestWorld world = start(
                box(1, "between", 4_000, 0, 1_000, 40_000),
                box(2, "pond", 8_000, 0, 4_000, 4_000),
                box(3, "", 6_000, 0, 1_000, 40_000, "dest_map", "b"));
        TestPlayer ada = world.join("Ada");
        for (double x : new double[] {9, 10, 1, 9}) {
            ada.player().teleport(new Point(x, 1));
            world.advance(SECOND);
        }
        assertLog("+pond -pond +pond");
        ada.player().moveTo("b");
        world.advance(SECOND);
        assertLog("-pond left");

        TestPlayer bo = world.join("Bo", "a", new Point(9, 1));
        Unit rat = world.zone("a").spawn("rat", new Point(9, 1));
        world.advance(SECOND);
        bo.leave();
        rat.remove();
        world.advance(SECOND);
        assertLog("+pond +pond -pond left -pond removed");
    }

    @Test
    void removalThatIsRolledBackLeavesNothing() throws IOException {
        game.map("a", box(1, "pond", 8_000, 0, 4_000, 4_000));
        TestWorld world = TestWorld.start(
                game.path(),
                logging,
                rules -> rules.command("zap", "Zaps.", (player, text) -> {
                    player.zone().near(new Point(9, 1), 1).forEach(Unit::remove);
                    throw new Refusal("No.");
                }));
        Unit rat = world.zone("a").spawn("rat", new Point(9, 1));
        TestPlayer ada = world.join("Ada");
        world.advance(SECOND);
        assertThrows(Refusal.class, () -> ada.command("zap", ""));
        walk(world, rat, 5, new Point(14, 1));
        assertLog("+pond -pond");
    }

    @Test
    void reloadTellsOnlyOfWhatHasChangedUnderAUnit() throws IOException {
        TestWorld world = start(
                box(1, "kept", 0, 0, 3_000, 3_000),
                box(2, "moved", 0, 0, 3_000, 3_000),
                box(3, "cut", 0, 0, 3_000, 3_000));
        TestPlayer ada = world.join("Ada");
        world.advance(SECOND);
        assertLog("+kept +moved +cut");

        game.map(
                "a",
                box(1, "kept", 0, 0, 4_000, 4_000),
                box(2, "moved", 9_000, 0, 9, 9),
                box(4, "new", 0, 0, 3_000, 3_000));
        world.reload(logging);
        world.advance(SECOND);
        assertLog("-moved -cut +new");
        ada.leave();
        assertLog("-kept -new left");
    }

    @Test
    void firstPortalOnThePathIsTakenAndNothingBehindItCounts() throws IOException {
        game.map("b").map("c");
        TestWorld world = start(
                box(1, "", 5_030, 0, 5, 9_000, "dest_map", "c"),
                box(2, "trap", 5_020, 0, 5, 9_000),
                box(3, "door", 5_010, 0, 5, 9_000, "dest_map", "b"));
        TestPlayer ada = world.join("Ada");
        ada.run(true);
        ada.walkTo(new Point(9, 1));
        world.advance(SECOND);
        assertEquals("b", ada.player().zone().map());
        assertLog("+door -door left");
    }

    @Test
    void handlerThatTeleportsAPlayerKeepsThemFromThePortalBehind() throws IOException {
        game.map("b").map("a", box(1, "guard", 5_010, 0, 5, 9_000), box(2, "", 5_020, 0, 5, 9_000, "dest_map", "b"));
        TestWorld world = TestWorld.start(
                game.path(),
                logging,
                rules -> rules.on(Event.AreaEntered.class, event -> event.unit().teleport(new Point(2, 2))));
        TestPlayer ada = world.join("Ada");
        ada.walkTo(new Point(9, 1));
        world.advance(SECOND);
        assertEquals(new Point(2, 2), ada.player().position());
        assertLog("+guard -guard");
    }

    @Test
    void appearingOnAPortalHoldsBackOnlyThatDoorway() throws IOException {
        game.map("b").map("c");
        TestWorld world = start(
                box(1, "", 5_000, 0, 1_000, 2_000, "dest_map", "b"),
                box(2, "", 6_000, 0, 3_000, 2_000, "dest_map", "b"),
                box(3, "", 7_000, 0, 1_000, 2_000, "dest_map", "c"));
        TestPlayer ada = world.join("Ada", "a", new Point(5.5, 1));
        ada.walkTo(new Point(7.5, 1));
        world.advance(SECOND);
        assertEquals("c", ada.player().zone().map());
    }

    @Test
    void walkThatEndsAgainstAPortalInAWallTakesItButNotOneBehindAFence() throws IOException {
        game.map("b");
        TestWorld world = start(
                box(1, "", 0, 5_000, 10_000, 2_000, "collides", "true"),
                box(2, "", 4_000, 5_000, 1_000, 1_000, "dest_map", "b"),
                box(3, "", 10_000, 5_000, 30_000, 10, "collides", "true"),
                box(4, "", 14_000, 5_010, 1_000, 1_000, "dest_map", "b"));
        TestPlayer ada = world.join("Ada");
        ada.walkTo(new Point(14.5, 5.5));
        world.advance(SECOND);
        assertTrue(ada.player().position().x() > 14);

        ada.walkTo(new Point(4.5, 5.5));
        world.advance(SECOND);
        assertEquals("b", ada.player().zone().map());
    }
}
