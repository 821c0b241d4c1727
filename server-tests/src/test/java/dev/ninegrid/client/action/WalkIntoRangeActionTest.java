package dev.ninegrid.client.action;

import static dev.ninegrid.server.testing.Scenario.at;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.api.Attribute;
import dev.ninegrid.api.Point;
import dev.ninegrid.api.Unit;
import dev.ninegrid.client.ClientOptions;
import dev.ninegrid.client.NetworkPreset;
import dev.ninegrid.client.SyncMode;
import dev.ninegrid.map.MapException;
import dev.ninegrid.map.Maps;
import dev.ninegrid.server.testing.ArcheryGame;
import dev.ninegrid.server.testing.Scenario;
import dev.ninegrid.server.testing.ScenarioPlayer;
import dev.ninegrid.server.testing.TwoMapGame;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("slow")
class WalkIntoRangeActionTest {
    @TempDir
    Path folder;

    private final List<Point> strikesFrom = new ArrayList<>();
    private final List<String> refusals = new ArrayList<>();
    private Scenario world;
    private ScenarioPlayer ada;

    private void start(ClientOptions options) {
        world = Scenario.playing(
                TwoMapGame.load(ArcheryGame.writeIn(folder), null, rules -> {
                    rules.declare(Attribute.flag("open"));
                    rules.action(
                            "strike", strike -> strikesFrom.add(strike.player().position()));
                }),
                Scenario.newDatabase());
        ada = world.join("Ada", at(5, 20), options);
    }

    private Unit spawn(String kind, double x, double y) {
        return world.zone.api().spawn(kind, new Point(x, y));
    }

    private void strikeFrom(Point start, Unit target) throws MapException {
        world.zone.api().players().get(0).teleport(start);
        world.runFor(Duration.ofSeconds(2));
        var sight = new ClientSight();
        sight.setMap(Maps.open(folder.resolve("maps/field.tmx")));
        var pursuit = new WalkIntoRangeAction(
                ada.client,
                sight,
                "strike",
                ada.client.game().data().actions().get("strike"),
                OptionalInt.of(target.id()),
                ada.view().unit(target.id()).orElseThrow().position(),
                reason -> refusals.add(reason.english()));
        world.runUntil(() -> !pursuit.advance(ada.view()));
    }

    @ParameterizedTest
    @CsvSource({"FRAMES, true, LAN", "FRAMES, true, OVERSEAS", "STATE, true, OVERSEAS", "FRAMES, false, LAN"})
    void playerInRangeBehindAWallWalksOnUntilTheyHaveSight(SyncMode mode, boolean predicting, NetworkPreset link)
            throws MapException {
        start(ClientOptions.PLAIN
                .withSync(mode)
                .withPredicting(predicting)
                .withSeed(1)
                .withNetwork(link.conditions()));

        strikeFrom(new Point(19.5, 8.5), spawn("wolf", 21.5, 8.5));

        assertEquals(List.of(), refusals);
        assertEquals(1, strikesFrom.size());
        assertTrue(strikesFrom.get(0).y() > 9.5, "stops at the corner, and not " + strikesFrom);
    }

    @Test
    void playerWhoCanNeverGetSightIsToldSo() throws MapException {
        start(ClientOptions.PLAIN.withPredicting(true));
        for (int y = 2; y < 40; y += 4) {
            spawn("door", 7, y);
        }

        strikeFrom(new Point(3, 21), spawn("wolf", 8, 21));

        assertEquals(List.of("strike needs a line of sight, and a wall is in the way."), refusals);
        assertEquals(List.of(), strikesFrom);
    }

    @Test
    void obstacleIsStruckOnItsNearSide() throws MapException {
        start(ClientOptions.PLAIN.withPredicting(true));

        strikeFrom(new Point(7, 10), spawn("door", 7, 20));

        assertEquals(List.of(), refusals);
        assertEquals(15.3, strikesFrom.get(0).y(), 0.4);
    }
}
